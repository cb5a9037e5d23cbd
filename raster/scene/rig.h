// A rig is what moves a model: its tree of nodes, the skins whose joints are some of those nodes,
// and the animations that change the nodes over time (glTF 2.0, 3.7.3 and 3.11).
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <string>
#include <vector>

namespace raster {

// A channel gives one property of one node at certain times, which are called keyframes.
struct Channel {
    enum class Property { Translation, Rotation, Scale, MorphWeights };
    enum class Interpolation { Step, Linear, CubicSpline };

    std::size_t node = 0;
    Property property = Property::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times{};  // in seconds, in rising order
    // Each keyframe has `width` numbers. For a cubic spline it has three such lists: the slope
    // before it, its value, and the slope after it.
    std::size_t width = 0;
    std::vector<float> values{};

    std::vector<double> valueAt(double seconds) const;
};

struct Animation {
    std::string name;
    std::vector<Channel> channels{};
    double seconds = 0;  // the time of its last keyframe, after which it starts again
};

// The state of a rig at one moment.
struct RigPose {
    std::vector<glm::dmat4> branchToModel;
    std::vector<std::vector<double>> morphWeights;  // for each node
};

struct Rig {
    // A node's transform scales, then rotates, then translates, unless it is given as a matrix.
    struct Node {
        glm::dvec3 translation{0};
        glm::dvec4 rotation{0, 0, 0, 1};  // a quaternion, with w last
        glm::dvec3 scale{1};
        std::optional<glm::dmat4> matrix{};
        std::vector<double> morphWeights{};

        glm::dmat4 toParent() const;
    };

    // A branch is a node's place in the tree. A node that has several parents has several.
    struct Branch {
        std::size_t node;
        std::optional<std::size_t> parent;  // an earlier branch
    };

    struct Joint {
        std::size_t branch;
        glm::dmat4 meshToJoint;  // the inverse bind matrix
    };
    using Skin = std::vector<Joint>;

    std::vector<Node> nodes;
    std::vector<Branch> branches;
    std::vector<Skin> skins;
    std::vector<Animation> animations;

    // With no animation, this returns the rest pose.
    RigPose poseAt(std::optional<std::size_t> animation, double seconds) const;
};

// Says that a light or a camera is fixed to a branch of one object's rig, and moves with it.
struct Mount {
    std::size_t branch = 0, object = 0;
};

}  // namespace raster
