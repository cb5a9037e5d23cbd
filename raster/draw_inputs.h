// Finds the attribute that feeds one of a vertex shader's inputs.
#pragma once

#include <algorithm>

#include "raster/frame.h"

namespace raster {

inline const VertexAttribute* attributeNamed(std::string_view name,
                                             const std::vector<VertexAttribute>* attributes) {
    if (attributes == nullptr || name.empty()) {
        return nullptr;
    }
    const auto found = std::ranges::find(*attributes, name, &VertexAttribute::name);
    return found != attributes->end() ? &*found : nullptr;
}

inline const VertexAttribute* instanceAttributeNamed(std::string_view name, const DrawCall& draw) {
    return attributeNamed(name, draw.instances.attributes.get());
}

// Returns the instances' attribute of this name, or else the mesh's, or else null.
inline const VertexAttribute* attributeNamed(std::string_view name, const DrawCall& draw) {
    const VertexAttribute* ofInstances = instanceAttributeNamed(name, draw);
    return ofInstances != nullptr ? ofInstances : attributeNamed(name, &draw.mesh->attributes);
}

}  // namespace raster
