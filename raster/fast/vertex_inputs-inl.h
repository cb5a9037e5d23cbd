// Vertex fetch for a cluster, with one vertex in each lane. stages/vertex_fetch.cpp is the plain
// version. geometry_phase.cpp includes this file.

class ClusterInputs {
public:
    // Finds where each row comes from. Rows that are the same for the whole draw are filled in now.
    explicit ClusterInputs(const Draw& draw) : draw_(draw), count_(draw.program->inputCount) {
        const std::vector<detail::VertexInput>& inputs = draw.program->inputs;
        for (int row = 0; row < count_; ++row) {
            sources_[row] =
                inputs.empty() ? Source{draw.mesh->rowOf(row), row} : sourceOf(inputs[row]);
            usesMeshRows_ = usesMeshRows_ && sources_[row].meshRow == row;
        }
        for (int row = 0; !usesMeshRows_ && row < count_; ++row) {
            if (const Source& source = sources_[row];
                source.meshRow < 0 && source.standardRow >= 0) {
                const auto defaults =
                    std::bit_cast<std::array<float, detail::vertexInputCount>>(Vertex{});
                std::ranges::fill(rows_[row].lanes, defaults[source.standardRow]);
            }
        }
    }

    // Returns the vertex shader's input rows, of which `lanes` lanes are needed. If the shader
    // reads just the mesh's first rows, those are used directly.
    const VertexRow* of(std::size_t cluster, int instance, int lanes) {
        const VertexRow* own = draw_.mesh->rowsOf(cluster);
        for (int row = 0; !usesMeshRows_ && row < count_; ++row) {
            const Source& source = sources_[row];
            if (source.meshRow >= 0) {
                for (int first = 0; first < lanes; first += laneCount) {
                    store(load(&own[source.meshRow].lanes[first]), &rows_[row].lanes[first]);
                }
            } else if (source.standardRow < 0 && instance != instance_) {
                const Float value = splat(
                    fetchForInstance(source.ofInstances, draw_.program->inputs[row], instance));
                for (int first = 0; first < maxClusterVertices; first += laneCount) {
                    store(value, &rows_[row].lanes[first]);
                }
            }
        }
        instance_ = instance;
        return usesMeshRows_ ? own : rows_;
    }

private:
    // A row is one of the mesh's, or else a Vertex's default, or else the same for all of an
    // instance's vertices.
    struct Source {
        int meshRow, standardRow;
        const VertexAttribute* ofInstances;
    };

    Source sourceOf(const detail::VertexInput& input) const {
        const DrawCall& call = *draw_.call;
        if (const VertexAttribute* attribute = instanceAttributeNamed(input.name, call)) {
            return {-1, -1, attribute};
        }
        if (const VertexAttribute* attribute = attributeNamed(input.name, &call.mesh->attributes)) {
            return {draw_.mesh->rowOf(attribute - call.mesh->attributes.data(), input), -1};
        }
        return {input.standardRow >= 0 ? draw_.mesh->rowOf(input.standardRow) : -1,
                input.standardRow};
    }

    VertexRow rows_[detail::maxVertexInputs];
    Source sources_[detail::maxVertexInputs];
    const Draw& draw_;
    int count_, instance_ = -1;
    bool usesMeshRows_ = true;
};
