#include "raster/io/model/gltf/model.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/model/gltf/animations.h"
#include "raster/io/model/gltf/cameras_and_lights.h"
#include "raster/io/model/gltf/deformation.h"
#include "raster/io/model/gltf/materials.h"
#include "raster/io/model/gltf/primitives.h"
#include "raster/io/model/gltf/size_check.h"

namespace raster::gltf {
namespace {

// These extensions get no warning, because they are either drawn or make no difference to a
// picture.
const std::set<std::string> understoodExtensions{"EXT_mesh_gpu_instancing",
                                                 "EXT_meshopt_compression",
                                                 "KHR_draco_mesh_compression",
                                                 "KHR_lights_punctual",
                                                 "KHR_materials_clearcoat",
                                                 "KHR_materials_emissive_strength",
                                                 "KHR_materials_ior",
                                                 "KHR_materials_pbrSpecularGlossiness",
                                                 "KHR_materials_sheen",
                                                 "KHR_materials_specular",
                                                 "KHR_materials_transmission",
                                                 "KHR_materials_unlit",
                                                 "KHR_materials_variants",
                                                 "KHR_materials_volume",
                                                 "KHR_mesh_quantization",
                                                 "KHR_texture_transform",
                                                 "KHR_xmp",
                                                 "KHR_xmp_json_ld"};

constexpr const char* variantsExtension = "KHR_materials_variants";

class Loader {
public:
    Loader(const std::filesystem::path& path, Ledger& ledger)
        : file_(path, ledger),
          images_(path.string(), Encoding::Srgb, ledger),
          ledger_(ledger),
          model_{.name = path.string()} {}

    Model load(const std::string& variant) {
        noteWhatIsNotDrawn();
        chooseVariant(variant);
        const std::vector<PlacedNode> nodes = nodesOf(file_);
        checkLimits(file_, nodes, model_.name);
        checkTexelLimit(file_, model_.name);
        Rig rig = rigOf(file_, nodes);
        addAnimations(file_, rig, undrawn_);
        for (std::size_t branch = 0; branch < nodes.size(); ++branch) {
            if (nodes[branch].node->contains("mesh")) {
                place(nodes[branch], branch, rig);
            }
        }
        if (!rig.animations.empty() ||
            std::ranges::any_of(model_.surfaces, [](const Surface& surface) {
                return surface.deformation != nullptr;
            })) {
            model_.rig = std::move(rig);
        }
        if (model_.placements.empty()) {
            throw Malformed("its scene has nothing to draw");
        }
        addCamerasAndLights(file_, nodes, model_);
        if (!undrawn_.empty()) {
            ledger_.warnOfNotDrawn(
                fmt::format("{}: drawn without {}", model_.name, fmt::join(undrawn_, ", ")));
        }
        if (dropped_ > 0) {
            ledger_.warnOfNotDrawn(
                fmt::format("{}: dropped {} primitives with a corner that is not a finite number",
                            model_.name, dropped_));
        }
        return std::move(model_);
    }

    // Returns the extensions that the file requires and we do not know. If loading fails, they are
    // the likely cause.
    const std::set<std::string>& unknownRequired() const { return unknownRequired_; }

private:
    void noteWhatIsNotDrawn() {
        for (const std::string list : {"extensionsUsed", "extensionsRequired"}) {
            for (const std::string name : memberOf(file_.root(), list.c_str())) {
                if (!understoodExtensions.contains(name)) {
                    (list == "extensionsUsed" ? undrawn_ : unknownRequired_).insert(name);
                }
            }
        }
        for (const std::string& name : unknownRequired_) {
            undrawn_.erase(name);
            undrawn_.insert(name + " (which it requires)");
        }
    }

    // A variant is chosen by its name or by its number.
    void chooseVariant(const std::string& wanted) {
        for (const Json& variant :
             memberOf(extensionIn(file_.root(), variantsExtension), "variants")) {
            model_.variants.push_back(variant.value("name", ""));
            const std::size_t number = model_.variants.size() - 1;
            if (!wanted.empty() && (wanted == model_.variants.back() ||
                                    (!variant_ && wanted == std::to_string(number)))) {
                variant_ = number;
            }
        }
        if (!wanted.empty() && !variant_) {
            throw Error(fmt::format(
                R"({}: there is no variant "{}"; {})", model_.name, wanted,
                model_.variants.empty()
                    ? "the model has none"
                    : fmt::format("the model has {}", fmt::join(model_.variants, ", "))));
        }
    }

    void place(const PlacedNode& placed, std::size_t branch, const Rig& rig) {
        const Json& index = placed.node->at("mesh");
        const auto [surfaces, isNew] = surfacesOfMesh_.try_emplace(countOf(index));
        if (isNew) {
            for (const Json& primitive : memberOf(file_.item("meshes", index), "primitives")) {
                addSurface(primitive, surfaces->second);
            }
        }
        for (const glm::dmat4& toBranch : instancesOf(file_, placed)) {
            for (const std::size_t surface : surfaces->second) {
                const std::optional<std::size_t> skin = skinOf(*placed.node, surface, rig);
                model_.placements.push_back(
                    {surface, skin ? toBranch : placed.toModel * toBranch, branch, toBranch, skin});
            }
        }
    }

    std::optional<std::size_t> skinOf(const Json& node, std::size_t surface, const Rig& rig) {
        const Deformation* deformation = model_.surfaces[surface].deformation.get();
        if (!node.contains("skin") || deformation == nullptr || deformation->influences.empty()) {
            return std::nullopt;
        }
        file_.item("skins", node["skin"]);  // This throws if there is no such skin.
        const std::size_t skin = countOf(node["skin"]);
        if (checkedJoints_.emplace(deformation, rig.skins[skin].size()).second) {
            checkJoints(*deformation, rig.skins[skin].size(), model_.name);
        }
        return skin;
    }

    void addSurface(const Json& primitive, std::vector<std::size_t>& surfaces) {
        // Files often repeat a primitive with only its material changed. Such primitives share a
        // mesh.
        Json key = primitive;
        key.erase("material");
        Surface& shape = shapes_[key.dump()];
        shape = shape.mesh ? shape : surfaceOf(file_, primitive, dropped_, undrawn_);
        if (shape.mesh->primitiveCount() > 0) {
            surfaces.push_back(model_.surfaces.size());
            model_.surfaces.push_back(shape);
            model_.surfaces.back().runs = {{shape.mesh->triangles.size(), materialFor(primitive)}};
        }
    }

    std::size_t materialFor(const Json& primitive) {
        const Json* owner = &primitive;
        for (const Json& mapping :
             memberOf(extensionIn(primitive, variantsExtension), "mappings")) {
            for (const Json& variant : mapping.at("variants")) {
                owner = countOf(variant) == variant_ ? &mapping : owner;
            }
        }
        const Json& source = owner->contains("material")
                                 ? file_.item("materials", owner->at("material"))
                                 : noMaterial_;
        const auto [entry, isNew] = materials_.try_emplace(&source, model_.materials.size());
        if (isNew) {
            model_.materials.push_back(materialOf(file_, source, images_, undrawn_));
        }
        return entry->second;
    }

    File file_;
    ModelImages images_;
    Ledger& ledger_;
    Model model_;
    Json noMaterial_ = Json::object();
    std::map<std::size_t, std::vector<std::size_t>> surfacesOfMesh_;
    std::map<std::string, Surface> shapes_;
    std::set<std::pair<const Deformation*, std::size_t>> checkedJoints_;
    std::optional<std::size_t> variant_;
    std::map<const Json*, std::size_t> materials_;
    std::set<std::string> undrawn_, unknownRequired_;
    std::size_t dropped_ = 0;
};

}  // namespace

bool isGltf(const std::filesystem::path& path) {
    return extensionOf(path) == ".gltf" || extensionOf(path) == ".glb";
}

Model loadModel(const std::filesystem::path& path, const std::string& variant, Ledger& ledger) {
    std::optional<Loader> loader;
    const auto refusal = [&](std::string_view cause) {
        const bool needsMore = loader && !loader->unknownRequired().empty();
        return Error(fmt::format("{}: cannot read this model: {}; {}", path.string(), cause,
                                 needsMore ? fmt::format("export it without {}",
                                                         fmt::join(loader->unknownRequired(), ", "))
                                           : "download or export it again"));
    };
    try {
        return loader.emplace(path, ledger).load(variant);
    } catch (const Malformed& error) {
        throw refusal(error.what());
    } catch (const Json::exception& error) {
        // The library's message starts with a code in brackets, which is left out.
        const std::string_view message = error.what();
        throw refusal(message.substr(message.find(']') + 2, 200));
    }
}

}  // namespace raster::gltf
