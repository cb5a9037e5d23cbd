#include "raster/io/model/gltf/animations.h"

#include <fmt/format.h>

#include <algorithm>

#include "raster/io/common/input_limits.h"
#include "raster/io/model/gltf/accessors.h"

namespace raster::gltf {
namespace {

// These are in the order of Channel's two enums.
constexpr std::array<std::string_view, 4> propertyNames{"translation", "rotation", "scale",
                                                        "weights"};
constexpr std::array<std::string_view, 3> interpolationNames{"STEP", "LINEAR", "CUBICSPLINE"};

// Reads a channel's times and values. Its node, property and width must be set.
void readKeyframes(File& file, const Json& sampler, const std::string& owner, Channel& channel) {
    const std::string interpolation = sampler.value("interpolation", "LINEAR");
    const auto* found = std::ranges::find(interpolationNames, interpolation);
    if (found == interpolationNames.end()) {
        throw Malformed(fmt::format("{} has the unknown interpolation {}", owner, interpolation));
    }
    channel.interpolation = static_cast<Channel::Interpolation>(found - interpolationNames.begin());
    channel.times = numbersOf(file, sampler.at("input"));
    channel.values = numbersOf(file, sampler.at("output"));
    if (channel.times.empty()) {
        throw Malformed(owner + " is empty: a channel has no keyframes");
    }
    if (!std::ranges::is_sorted(channel.times)) {
        throw Malformed(owner + " has keyframes whose times are not in order");
    }
    const std::size_t needed =
        channel.times.size() * channel.width *
        (channel.interpolation == Channel::Interpolation::CubicSpline ? 3 : 1);
    if (channel.values.size() != needed) {
        throw Malformed(fmt::format("{} has {} numbers for {} keyframes, which need {}", owner,
                                    channel.values.size(), channel.times.size(), needed));
    }
}

// Returns a channel with no keyframes yet, or nothing if its target cannot be moved.
std::optional<Channel> channelFor(const File& file, const Json& target, const Rig& rig) {
    const auto* found = std::ranges::find(propertyNames, target.at("path").get<std::string>());
    if (found == propertyNames.end() || !target.contains("node")) {
        return std::nullopt;
    }
    file.item("nodes", target["node"]);  // This throws if there is no such node.
    Channel channel{.node = countOf(target["node"]),
                    .property = static_cast<Channel::Property>(found - propertyNames.begin())};
    const Rig::Node& node = rig.nodes[channel.node];
    channel.width = channel.property == Channel::Property::MorphWeights ? node.morphWeights.size()
                    : node.matrix                                       ? 0
                    : channel.property == Channel::Property::Rotation   ? 4
                                                                        : 3;
    return channel.width > 0 ? std::optional(channel) : std::nullopt;
}

}  // namespace

void addAnimations(File& file, Rig& rig, std::set<std::string>& undrawn) {
    double numbers = 0;
    for (const Json& source : memberOf(file.root(), "animations")) {
        const std::string owner = fmt::format("animation {}", rig.animations.size());
        Animation animation{source.value("name", "")};
        if (memberOf(source, "channels").empty()) {
            throw Malformed(owner + " is empty: it has no channels");
        }
        for (const Json& given : source["channels"]) {
            std::optional<Channel> channel = channelFor(file, given.at("target"), rig);
            if (!channel) {
                undrawn.insert(
                    "animation channels that name no node, a node with a matrix, or weights with "
                    "no morph targets");
                continue;
            }
            const Json& samplers = memberOf(source, "samplers");
            if (countOf(given.at("sampler")) >= samplers.size()) {
                throw Malformed(owner + " names a sampler that it does not have");
            }
            readKeyframes(file, samplers.at(countOf(given["sampler"])), owner, *channel);
            numbers += static_cast<double>(channel->times.size() + channel->values.size());
            keyframeLimit.check(numbers, file.path().string());
            animation.seconds = std::max<double>(animation.seconds, channel->times.back());
            animation.channels.push_back(std::move(*channel));
        }
        rig.animations.push_back(std::move(animation));
    }
}

}  // namespace raster::gltf
