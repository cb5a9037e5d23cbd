#include "raster/io/model/model_file.h"

#include <fmt/format.h>

#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/common/text_blocks.h"
#include "raster/io/model/assimp/model.h"
#include "raster/io/model/gltf/model.h"
#include "raster/io/model/obj.h"
#include "raster/io/model/ply.h"
#include "raster/io/model/stl.h"

namespace raster {
namespace {

Model readByExtension(const std::filesystem::path& path, ModelImages& images, Ledger& ledger,
                      SkippedFaces& skipped, const Warn& warn) {
    const std::string extension = extensionOf(path);
    if (extension == ".obj") {
        return readObj(path, images, ledger, skipped, warn);
    }
    const std::string bytes = ledger.read(path);
    refuseIfEmpty(bytes, path.string());
    if (extension == ".ply") {
        return readPly(bytes, path, images, ledger, skipped);
    }
    if (extension == ".stl") {
        return readStl(bytes, path.string(), skipped, warn);
    }
    return readWithAssimp(bytes, path, images, ledger, skipped);
}

}  // namespace

Model loadModel(const std::filesystem::path& path, Encoding colorEncoding, Ledger& ledger,
                const Warn& warn) {
    if (gltf::isGltf(path)) {
        return gltf::loadModel(path, /*variant=*/"", ledger);
    }
    ModelImages images(path.string(), colorEncoding, ledger);
    SkippedFaces skipped;
    Model model = readByExtension(path, images, ledger, skipped, warn);
    if (model.placements.empty()) {
        throw Error(fmt::format(
            "{}: the model has no triangle with finite corners; points and lines are not drawn, so "
            "export it with faces",
            model.name));
    }
    if (skipped.pointsAndLines > 0) {
        ledger.warnOfNotDrawn(fmt::format("{}: {} points and lines are not drawn", model.name,
                                          skipped.pointsAndLines));
    }
    if (skipped.notFinite > 0) {
        ledger.warnOfNotDrawn(
            fmt::format("{}: dropped {} triangles with a corner that is not a finite number",
                        model.name, skipped.notFinite));
    }
    return model;
}

}  // namespace raster
