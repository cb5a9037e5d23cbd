// Assimp reads only the first triangle of a strip, and loses its place at an element that it does
// not know. So it gets a PLY file of two elements: the vertices, and then plain faces.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <span>

#include "raster/io/binary.h"
#include "raster/io/input_limits.h"
#include "raster/io/ply_file.h"
#include "raster/io/tidy.h"

namespace raster {
namespace {

bool holdsIndices(const ply::Property& property) {
    return property.lengthType != nullptr && property.name.starts_with("vertex_ind");
}

bool holdsTexcoords(const ply::Property& property) {
    return property.lengthType != nullptr && property.name == "texcoord";
}

bool holdsColor(const ply::Property& property) {
    constexpr std::array names{"red", "green", "blue", "alpha", "r", "g", "b"};
    return std::ranges::count(names, property.name) > 0;
}

class PlyTidier {
public:
    explicit PlyTidier(ply::File& file) : file_(file) {
        for (const ply::Element& element : file.elements()) {
            vertices_ = element.name == "vertex" && vertices_ == nullptr ? &element : vertices_;
            if (element.name == "face") {
                triangleLimit.check(static_cast<double>(element.count), file.place());
                hasTexcoords_ = std::ranges::any_of(element.properties, holdsTexcoords);
            }
        }
        for (const std::string_view axis : {"x", "y", "z"}) {
            const auto isAxis = [&](const ply::Property& property) {
                return property.name == axis && property.lengthType == nullptr;
            };
            if (vertices_ == nullptr || std::ranges::none_of(vertices_->properties, isAxis)) {
                file.fail(fmt::format(
                    R"(the header has no "element vertex" with a property "{}"; add it)", axis));
            }
        }
        vertexLimit.check(static_cast<double>(vertices_->count), file.place());
    }

    std::string run() {
        for (const ply::Element& element : file_.elements()) {
            for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
                readOne(element);
            }
        }
        if (faceCount_ == 0) {
            file_.fail(
                "the file is a point cloud, which is not drawn; export it with faces, as lists of "
                "\"vertex_indices\"");
        }
        triangleLimit.check(static_cast<double>(triangleCount_), file_.place());
        return header() + vertexBytes_ + faceBytes_;
    }

private:
    std::string header() const {
        // Assimp would take a first data byte of 0x0A for part of the line's end.
        std::string text = fmt::format(
            "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty uchar padding\n",
            vertices_->count);
        for (const ply::Property& property : vertices_->properties) {
            text += isKept(property) ? fmt::format("property float {}\n", property.name) : "";
        }
        return text +
               fmt::format(
                   "element face {}\nproperty list ushort uint vertex_indices\n{}end_header\n",
                   faceCount_, hasTexcoords_ ? "property list ushort float texcoord\n" : "");
    }

    static bool isKept(const ply::Property& property) {
        constexpr std::array names{"x", "y", "z", "nx", "ny", "nz",        "u",
                                   "v", "s", "t", "tx", "ty", "texture_u", "texture_v"};
        return property.lengthType == nullptr &&
               (holdsColor(property) || std::ranges::count(names, property.name) > 0);
    }

    void readOne(const ply::Element& element) {
        if (&element == vertices_) {
            readVertex();
        } else {
            indices_.clear();
            texcoords_.clear();
            for (const ply::Property& property : element.properties) {
                file_.read(property, holdsIndices(property)     ? indices_
                                     : holdsTexcoords(property) ? texcoords_
                                                                : values_);
            }
            if (element.name == "tristrips") {
                addStrips();
            } else if (element.name == "face" && !indices_.empty()) {
                addFace(indices_);
            }
        }
        file_.endElement();
    }

    void readVertex() {
        vertexBytes_ += '\xff';
        for (const ply::Property& property : vertices_->properties) {
            file_.read(property, values_);
            if (isKept(property)) {
                const double unit = holdsColor(property) ? property.type->white : 1;
                appendBinary(vertexBytes_, static_cast<float>(values_[0] / unit));
            }
        }
    }

    // Each vertex makes a triangle with the two before it, and -1 starts a new strip.
    void addStrips() {
        std::size_t length = 0;
        for (std::size_t i = 0; i < indices_.size(); ++i) {
            const bool restarts = indices_[i] == -1 || indices_[i] == 0xffff'ffff;
            length = restarts ? 0 : length + 1;
            if (length < 3) {
                continue;
            }
            // Every other one would be clockwise.
            const std::size_t swap = length % 2 == 0 ? 1 : 0;
            const std::array corners{indices_[i - 2 + swap], indices_[i - 1 - swap], indices_[i]};
            // A repeated vertex only joins two strips.
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
                addFace(corners);
            }
        }
    }

    void addFace(std::span<const double> corners) {
        if (corners.size() > 4) {
            cornerLimit.check(static_cast<double>(corners.size()), file_.place());
        }
        appendBinary(faceBytes_, static_cast<std::uint16_t>(corners.size()));
        for (const double index : corners) {
            if (index < 0 || index >= static_cast<double>(vertices_->count) ||
                index != std::floor(index)) {
                file_.fail(
                    fmt::format("a face names vertex {}, but the file has {}, counted from 0; "
                                "correct the index",
                                index, vertices_->count));
            }
            appendBinary(faceBytes_, static_cast<std::uint32_t>(index));
        }
        if (hasTexcoords_) {
            texcoords_.resize(2 * corners.size());  // Assimp would read past the corners.
            appendBinary(faceBytes_, static_cast<std::uint16_t>(texcoords_.size()));
            for (const double texcoord : texcoords_) {
                appendBinary(faceBytes_, static_cast<float>(texcoord));
            }
        }
        ++faceCount_;
        triangleCount_ += std::max<std::size_t>(corners.size(), 3) - 2;
    }

    ply::File& file_;
    const ply::Element* vertices_ = nullptr;
    bool hasTexcoords_ = false;  // for each corner of a face
    std::vector<double> values_, indices_, texcoords_;
    std::string vertexBytes_, faceBytes_;
    std::size_t faceCount_ = 0, triangleCount_ = 0;
};

}  // namespace

std::string tidyPly(std::string_view bytes, const std::string& name) {
    ply::File file(bytes, name);
    return PlyTidier(file).run();
}

}  // namespace raster
