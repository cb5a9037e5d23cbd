#include "raster/scene/rig.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace raster {
namespace {

glm::dquat unitQuaternionOf(const glm::dvec4& v) {
    return glm::normalize(glm::dquat(v.w, v.x, v.y, v.z));
}

// An animation repeats. The very end of each round shows the last keyframe, and not the first.
double timeWithin(const Animation& animation, double seconds) {
    return seconds > animation.seconds && animation.seconds > 0
               ? seconds - animation.seconds * (std::ceil(seconds / animation.seconds) - 1)
               : seconds;
}

void apply(const Channel& channel, double seconds, Rig::Node& node) {
    std::vector<double> value = channel.valueAt(seconds);
    switch (channel.property) {
            // clang-format off
        case Channel::Property::Translation:  node.translation = glm::make_vec3(value.data()); break;
        case Channel::Property::Rotation:     node.rotation = glm::make_vec4(value.data()); break;
        case Channel::Property::Scale:        node.scale = glm::make_vec3(value.data()); break;
        case Channel::Property::MorphWeights: node.morphWeights = std::move(value); break;
            // clang-format on
    }
}

}  // namespace

// These are the formulas of glTF's appendix C.
std::vector<double> Channel::valueAt(double seconds) const {
    const bool isCubic = interpolation == Interpolation::CubicSpline;
    enum Which { SlopeBefore, Value, SlopeAfter };
    const auto listAt = [&](std::size_t keyframe, Which which) {
        const float* first = &values[(isCubic ? 3 * keyframe + which : keyframe) * width];
        return std::vector<double>(first, first + width);
    };
    // Keyframes hold floats, so the time is rounded as they were. A time of 0.1 then meets the
    // keyframe at 0.1.
    const std::size_t next =
        std::ranges::upper_bound(times, static_cast<float>(seconds)) - times.begin();
    if (next == 0 || next == times.size() || interpolation == Interpolation::Step) {
        return listAt(std::max<std::size_t>(next, 1) - 1, Value);
    }
    const double span = times[next] - times[next - 1], t = (seconds - times[next - 1]) / span;
    std::vector<double> value = listAt(next - 1, Value);
    const std::vector<double> end = listAt(next, Value);
    if (isCubic) {
        const std::vector<double> leaving = listAt(next - 1, SlopeAfter),
                                  arriving = listAt(next, SlopeBefore);
        for (std::size_t i = 0; i < width; ++i) {
            value[i] = std::lerp(value[i], end[i], t * t * (3 - 2 * t)) +
                       span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
        }
    } else if (property == Property::Rotation) {
        // Spherical linear interpolation turns at a steady rate, the shorter way round.
        const glm::dquat turn = glm::slerp(unitQuaternionOf(glm::make_vec4(value.data())),
                                           unitQuaternionOf(glm::make_vec4(end.data())), t);
        value = {turn.x, turn.y, turn.z, turn.w};
    } else {
        for (std::size_t i = 0; i < width; ++i) {
            value[i] = std::lerp(value[i], end[i], t);
        }
    }
    return value;
}

glm::dmat4 Rig::Node::toParent() const {
    return matrix ? *matrix
                  : glm::scale(glm::translate(glm::dmat4(1), translation) *
                                   glm::mat4_cast(unitQuaternionOf(rotation)),
                               scale);
}

RigPose Rig::poseAt(std::optional<std::size_t> animation, double seconds) const {
    std::vector<Node> moved = nodes;
    if (animation) {
        for (const Channel& channel : animations[*animation].channels) {
            apply(channel, timeWithin(animations[*animation], seconds), moved[channel.node]);
        }
    }
    RigPose pose;
    for (const auto& [node, parent] : branches) {
        pose.branchToModel.push_back((parent ? pose.branchToModel[*parent] : glm::dmat4(1)) *
                                     moved[node].toParent());
    }
    for (Node& node : moved) {
        pose.morphWeights.push_back(std::move(node.morphWeights));
    }
    return pose;
}

}  // namespace raster
