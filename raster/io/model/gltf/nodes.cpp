#include "raster/io/model/gltf/nodes.h"

#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>

#include "raster/io/model/gltf/accessors.h"

namespace raster::gltf {
namespace {

// The nodes should form a tree, in which a walk meets each node once. Some exporters give a node
// several parents. We accept that, up to this many repeated visits.
constexpr std::size_t mostExtraVisits = 1'000'000;

using Parents = std::vector<std::optional<std::size_t>>;

Rig::Node rigNodeOf(const Json& node) {
    Rig::Node made{vectorAt(node, "translation", glm::dvec3(0)),
                   vectorAt(node, "rotation", glm::dvec4(0, 0, 0, 1)),
                   vectorAt(node, "scale", glm::dvec3(1))};
    if (node.contains("matrix")) {
        made.matrix = glm::make_mat4(node["matrix"].get<std::array<double, 16>>().data());
    }
    return made;
}

// Returns a parent of each node. Throws if following those leads round in a circle.
Parents parentsOf(const File& file) {
    const Json& nodes = memberOf(file.root(), "nodes");
    Parents parents(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Json& child : memberOf(nodes.at(i), "children")) {
            file.item("nodes", child);  // This throws if there is no such node.
            parents[countOf(child)] = i;
        }
    }
    Parents firstReachedFrom(nodes.size());
    for (std::size_t start = 0; start < nodes.size(); ++start) {
        std::optional<std::size_t> node = start;
        for (; node && !firstReachedFrom[*node]; node = parents[*node]) {
            firstReachedFrom[*node] = start;
        }
        if (node && firstReachedFrom[*node] == start) {
            throw Malformed(fmt::format(
                "its nodes do not form a tree, but a cycle: node {} is its own ancestor", *node));
        }
    }
    return parents;
}

// Returns the root nodes of the default scene. If the file has no scene, every node without a
// parent is a root.
Json rootsOf(const File& file) {
    const Parents parents = parentsOf(file);
    if (!memberOf(file.root(), "scenes").empty()) {
        return memberOf(file.item("scenes", countAt(file.root(), "scene")), "nodes");
    }
    Json roots = Json::array();
    for (std::size_t i = 0; i < parents.size(); ++i) {
        if (!parents[i]) {
            roots.push_back(i);
        }
    }
    return roots;
}

glm::dmat4 checkedFinite(const glm::dmat4& matrix) {
    if (!std::isfinite(glm::determinant(matrix) + glm::length(matrix[3]))) {
        throw Malformed("a transform is not finite");
    }
    return matrix;
}

// Finds the branch of a joint. If the joint is not in the scene, it and its ancestors are added.
class BranchFinder {
public:
    BranchFinder(const File& file, Rig& rig)
        : rig_(rig), parents_(parentsOf(file)), branches_(parents_.size()) {
        for (std::size_t branch = rig.branches.size(); branch-- > 0;) {
            branches_[rig.branches[branch].node] = branch;
        }
    }

    std::size_t branchOf(std::size_t joint) {
        std::vector<std::size_t> missing;
        for (std::optional node = joint; node && !branches_[*node]; node = parents_[*node]) {
            missing.push_back(*node);
        }
        for (; !missing.empty(); missing.pop_back()) {
            const std::optional<std::size_t> parent = parents_[missing.back()];
            branches_[missing.back()] = rig_.branches.size();
            rig_.branches.push_back({missing.back(), parent ? branches_[*parent] : std::nullopt});
        }
        return branches_[joint].value_or(0);
    }

private:
    Rig& rig_;
    Parents parents_, branches_;
};

Rig::Skin skinOf(File& file, const Json& source, BranchFinder& finder) {
    const Json& joints = memberOf(source, "joints");
    const std::vector<glm::dmat4> inverseBinds =
        source.contains("inverseBindMatrices") ? matricesOf(file, source["inverseBindMatrices"])
                                               : std::vector(joints.size(), glm::dmat4(1));
    if (inverseBinds.size() < joints.size()) {
        throw Malformed(fmt::format("a skin has {} joints but {} inverse bind matrices",
                                    joints.size(), inverseBinds.size()));
    }
    Rig::Skin skin;
    for (const Json& joint : joints) {
        file.item("nodes", joint);  // This throws if there is no such node.
        skin.push_back({finder.branchOf(countOf(joint)), checkedFinite(inverseBinds[skin.size()])});
    }
    return skin;
}

// A node's own weights replace its mesh's, and any that are left out are 0.
std::vector<double> morphWeightsOf(const File& file, const Json& node) {
    if (!node.contains("mesh")) {
        return {};
    }
    const Json& mesh = file.item("meshes", node["mesh"]);
    std::size_t targets = 0;
    for (const Json& primitive : memberOf(mesh, "primitives")) {
        targets = std::max(targets, memberOf(primitive, "targets").size());
    }
    std::vector<double> weights =
        node.value("weights", mesh.value("weights", std::vector<double>()));
    weights.resize(targets);
    return weights;
}

}  // namespace

std::vector<PlacedNode> nodesOf(const File& file) {
    std::vector<PlacedNode> placed, waiting;
    const auto await = [&](const Json& indices, std::optional<std::size_t> parent) {
        for (auto index = indices.rbegin(); index != indices.rend(); ++index) {
            const Json& node = file.item("nodes", *index);
            const glm::dmat4 parentToModel = parent ? placed[*parent].toModel : glm::dmat4(1);
            waiting.push_back({&node,
                               checkedFinite(parentToModel * rigNodeOf(node).toParent()),
                               {countOf(*index), parent}});
        }
    };
    const std::size_t mostVisits = memberOf(file.root(), "nodes").size() + mostExtraVisits;
    for (await(rootsOf(file), std::nullopt); !waiting.empty();) {
        if (placed.size() + waiting.size() > mostVisits) {
            throw Malformed("its nodes do not form a tree");
        }
        placed.push_back(waiting.back());
        waiting.pop_back();
        await(memberOf(*placed.back().node, "children"), placed.size() - 1);
    }
    return placed;
}

std::vector<glm::dmat4> instancesOf(File& file, const PlacedNode& placed) {
    const Json& attributes =
        memberOf(extensionIn(*placed.node, "EXT_mesh_gpu_instancing"), "attributes");
    std::size_t count = 1;
    const auto read = [&](const char* name) {
        std::vector<glm::vec4> values = attributes.contains(name)
                                            ? vectorsOf(file, attributes[name])
                                            : std::vector<glm::vec4>();
        count = std::max(count, values.size());
        return values;
    };
    std::vector<glm::vec4> translations = read("TRANSLATION"), rotations = read("ROTATION"),
                           scales = read("SCALE");
    translations.resize(count, glm::vec4(0));
    rotations.resize(count, {0, 0, 0, 1});
    scales.resize(count, glm::vec4(1));
    std::vector<glm::dmat4> instances(count);
    for (std::size_t i = 0; i < count; ++i) {
        instances[i] = Rig::Node{translations[i], rotations[i], scales[i]}.toParent();
        checkedFinite(placed.toModel * instances[i]);
    }
    return instances;
}

Rig rigOf(File& file, std::span<const PlacedNode> placed) {
    Rig rig;
    for (const Json& node : memberOf(file.root(), "nodes")) {
        rig.nodes.push_back(rigNodeOf(node));
        rig.nodes.back().morphWeights = morphWeightsOf(file, node);
    }
    for (const PlacedNode& node : placed) {
        rig.branches.push_back(node.branch);
    }
    BranchFinder finder(file, rig);
    for (const Json& skin : memberOf(file.root(), "skins")) {
        rig.skins.push_back(skinOf(file, skin, finder));
    }
    return rig;
}

}  // namespace raster::gltf
