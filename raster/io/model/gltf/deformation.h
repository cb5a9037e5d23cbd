// Reads what lets a primitive bend: its morph targets (3.7.2.2), and the joints and weights that
// tie it to a skin (3.7.3).
#pragma once

#include <functional>
#include <set>

#include "raster/io/model/gltf/file.h"
#include "raster/scene/deformable_mesh.h"

namespace raster::gltf {

// Returns the primitive's attribute of this name, or an empty list if it has none.
using ReadAttribute = std::function<std::vector<glm::vec4>(const std::string& name)>;

// Returns null for a primitive that cannot bend. What is left out is named in `undrawn`.
std::shared_ptr<const Deformation> deformationOf(File& file, const Json& primitive,
                                                 std::size_t vertexCount, const ReadAttribute& read,
                                                 std::set<std::string>& undrawn);

// Throws if a vertex follows a joint that the skin does not have, or if the mesh uses too many.
void checkJoints(const Deformation& deformation, std::size_t jointsInSkin, std::string_view name);

}  // namespace raster::gltf
