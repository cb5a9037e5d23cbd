// Reads the geometry of an [[object]]: a built-in shape, a model file, or positions that are listed
// in the scene file itself.
#pragma once

#include <functional>
#include <map>

#include "raster/io/common/ledger.h"
#include "raster/io/settings/settings.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// Returns whether this is the name of a built-in shape, such as "sphere".
bool isShapeName(std::string_view name);

// Reads the key "animation". The object must have its model.
void readAnimation(const Table& table, Object& object);

// Objects that name the same shape or file share one Model.
class ModelLibrary {
public:
    ModelLibrary(Encoding colorEncoding, Ledger& ledger, const Warn& warn)
        : colorEncoding_(colorEncoding), ledger_(ledger), warn_(warn) {}

    // The object's shader must have been read already, because an object that has only a shader
    // gets a default shape.
    std::shared_ptr<const Model> modelOf(const Table& table, const Object& object);

private:
    std::shared_ptr<const Model> shapeModel(std::string_view name, const Value& blamed,
                                            const std::optional<Value>& detail);
    std::shared_ptr<const Model> fileModel(const Value& mesh, const std::optional<Value>& variant);
    std::shared_ptr<const Model> shared(const std::string& key, const Value& blamed,
                                        const std::function<Model()>& make);

    Encoding colorEncoding_;
    Ledger& ledger_;
    const Warn& warn_;
    std::map<std::string, std::shared_ptr<const Model>> models_;
};

}  // namespace raster
