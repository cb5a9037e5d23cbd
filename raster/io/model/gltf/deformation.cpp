#include "raster/io/model/gltf/deformation.h"

#include <fmt/format.h>

#include "raster/io/common/input_limits.h"
#include "raster/io/model/gltf/accessors.h"

namespace raster::gltf {
namespace {

constexpr int mostJointSets = 2;

// Scales each vertex's weights to add up to 1. A vertex with no weight follows its first joint.
void normalizeWeights(std::vector<Deformation::Influences>& sets) {
    for (std::size_t vertex = 0; vertex < sets[0].weights.size(); ++vertex) {
        float sum = 0;
        for (const Deformation::Influences& set : sets) {
            sum += glm::dot(set.weights[vertex], glm::vec4(1));
            if (glm::any(glm::lessThan(set.weights[vertex], glm::vec4(0))) || !std::isfinite(sum)) {
                throw Malformed(fmt::format(
                    "vertex {} has a joint weight that is negative or not finite", vertex));
            }
        }
        sets[0].weights[vertex].x += sum > 0 ? 0 : 1;
        for (Deformation::Influences& set : sets) {
            set.weights[vertex] /= sum > 0 ? sum : 1;
        }
    }
}

std::vector<Deformation::Influences> influencesOf(const ReadAttribute& read) {
    std::vector<Deformation::Influences> sets;
    for (int set = 0; set < mostJointSets; ++set) {
        const std::vector<glm::vec4> joints = read(fmt::format("JOINTS_{}", set));
        Deformation::Influences made{{}, read(fmt::format("WEIGHTS_{}", set))};
        if (joints.empty() || made.weights.empty()) {
            break;
        }
        for (const glm::vec4& four : joints) {
            // No skin has joint 1e9, so an index that is negative or not a number is refused later.
            made.joints.emplace_back(glm::mix(glm::vec4(1e9), glm::min(four, 1e9f),
                                              glm::greaterThanEqual(four, glm::vec4(0))));
        }
        sets.push_back(std::move(made));
    }
    if (!sets.empty()) {
        normalizeWeights(sets);
    }
    return sets;
}

Deformation::MorphTarget targetOf(File& file, const Json& source, std::size_t vertexCount,
                                  std::set<std::string>& undrawn) {
    Deformation::MorphTarget target;
    for (const auto& [name, accessor] : source.items()) {
        std::vector<glm::vec3>* list = name == "POSITION"  ? &target.positions
                                       : name == "NORMAL"  ? &target.normals
                                       : name == "TANGENT" ? &target.tangents
                                                           : nullptr;
        if (list == nullptr) {
            undrawn.insert("morph targets of " + name);
            continue;
        }
        const std::vector<float> numbers = numbersOf(file, accessor);
        if (numbers.size() != 3 * vertexCount) {
            throw Malformed(
                fmt::format("a mesh has {} vertices, but a morph target's {} has {} numbers and "
                            "not three for each",
                            vertexCount, name, numbers.size()));
        }
        for (std::size_t i = 0; i < numbers.size(); i += 3) {
            list->push_back(glm::make_vec3(&numbers[i]));
        }
    }
    return target;
}

}  // namespace

std::shared_ptr<const Deformation> deformationOf(File& file, const Json& primitive,
                                                 std::size_t vertexCount, const ReadAttribute& read,
                                                 std::set<std::string>& undrawn) {
    Deformation made{.influences = influencesOf(read), .targets = {}};
    if (primitive.at("attributes").contains("JOINTS_0") && made.influences.empty()) {
        undrawn.insert("the skin of a mesh that has joints but no weights");
    }
    if (primitive.at("attributes").contains(fmt::format("JOINTS_{}", mostJointSets))) {
        undrawn.insert("the joints after a vertex's first eight");
    }
    for (const Json& target : memberOf(primitive, "targets")) {
        made.targets.push_back(targetOf(file, target, vertexCount, undrawn));
    }
    return made.influences.empty() && made.targets.empty()
               ? nullptr
               : std::make_shared<const Deformation>(std::move(made));
}

void checkJoints(const Deformation& deformation, std::size_t jointsInSkin, std::string_view name) {
    std::vector<bool> isUsed(jointsInSkin);
    for (const auto& [joints, weights] : deformation.influences) {
        for (std::size_t vertex = 0; vertex < joints.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                if (weights[vertex][i] == 0) {
                    continue;
                }
                if (joints[vertex][i] >= jointsInSkin) {
                    throw Malformed(fmt::format(
                        "vertex {} follows joint {}, but its skin has {}, counted from 0", vertex,
                        joints[vertex][i], jointsInSkin));
                }
                isUsed[joints[vertex][i]] = true;
            }
        }
    }
    jointLimit.check(static_cast<double>(std::ranges::count(isUsed, true)), name);
}

}  // namespace raster::gltf
