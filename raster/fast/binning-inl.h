// Binning. It lists each of a draw's triangles in the bins of the tiles that it may touch, in the
// order of submission, and clips those that need it. geometry_phase.cpp includes this file.

// Each function returns false if the arena is full.
class Binner {
public:
    Binner(const Batch& batch, const Draw& draw, Bins& bins)
        : assembler_(*draw.call, batch.renderPass), batch_(batch), draw_(draw), bins_(bins) {}

    // `primitiveOf` returns what to clip in place of one of the `clipped` triangles.
    template <class PrimitiveOf>
    bool binInOrder(const Cluster& cluster, const ClusterVertices& shaded, TriangleSet clipped,
                    PrimitiveOf primitiveOf) {
        TileBoxes boxes;
        assembler_.assemble(shaded, cluster.corners, cluster.triangleCount, boxes);
        TriangleSet waiting = boxes.drawn & ~clipped;
        const Slot vertices =
            waiting != 0 ? shaded.publish(batch_.arena, bins_, cluster.firstTriangle) : noSlot;
        // Triangles must be binned in order. So each iteration bins the triangles before the next
        // one that needs clipping, and then clips that one.
        for (;; clipped &= clipped - 1) {
            // If no triangle is left to clip, this is all the waiting ones.
            const TriangleSet before = waiting & (clipped - 1) & ~clipped;
            waiting &= ~before;
            if (!addToBins(before, vertices, cluster.corners, boxes)) {
                return false;
            }
            if (clipped == 0) {
                return true;
            }
            if (const int next = std::countr_zero(clipped);
                !clipAndBin(primitiveOf(next), cluster.firstTriangle + next)) {
                return false;
            }
        }
    }

    // The rare primitive that needs clipping, or whose draw has an unusual state, goes through the
    // same code as in the reference renderer. Each of its pieces is then binned like a cluster of
    // one triangle.
    HWY_NOINLINE HWY_FLATTEN bool clipAndBin(const ShadedTriangle& primitive, int number) {
        alignas(64) static constexpr PackedCorners corners[laneCount] = {packCorners(0, 1, 2, 0)};
        ClusterVertices vertices(draw_, batch_.renderPass);
        bool hasRoom = true;
        forEachPiece(primitive, *draw_.call, batch_.renderPass, [&](const ShadedTriangle& piece) {
            TileBoxes boxes;
            vertices.assign(piece);
            assembler_.assemble(vertices, corners, 1, boxes);
            if (hasRoom && boxes.drawn != 0) {
                const Slot slot = vertices.publish(batch_.arena, bins_, number);
                hasRoom = addToBins(boxes.drawn, slot, corners, boxes);
            }
        });
        return hasRoom;
    }

private:
    bool addToBins(TriangleSet triangles, Slot vertices, const PackedCorners* corners,
                   const TileBoxes& boxes) {
        if (triangles != 0 && vertices == noSlot) {
            return false;
        }
        Bins& bins = bins_;
        for (; triangles != 0; triangles &= triangles - 1) {
            const int i = std::countr_zero(triangles);
            if (boxes.more[i] == 0) [[likely]] {
                if (!bins.add(boxes.first[i], vertices, corners[i])) {
                    return false;
                }
                continue;
            }
            for (int row = 0; row <= boxes.more[i] >> 16; ++row) {
                const int first = boxes.first[i] + row * batch_.grid.columns();
                for (int tile = first; tile <= first + (boxes.more[i] & 0xffff); ++tile) {
                    if (!bins.add(tile, vertices, corners[i])) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    Assembler assembler_;
    const Batch& batch_;
    const Draw& draw_;
    Bins& bins_;
};
