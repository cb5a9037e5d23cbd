#include "raster/io/gltf/compression.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace raster::gltf {

std::string decodeMeshopt(const Json& extension, std::string_view bytes) {
    const std::size_t count = countAt(extension, "count");
    const std::size_t stride = countAt(extension, "byteStride");
    const std::string mode = extension.at("mode"), filter = extension.value("filter", "NONE");

    // The library asserts all of this, and no stream shrinks a hundredfold.
    const bool isValid = mode == "ATTRIBUTES"
                             ? stride > 0 && stride <= 256 && stride % 4 == 0 &&
                                   (filter != "OCTAHEDRAL" || stride <= 8) &&
                                   (filter != "QUATERNION" || stride == 8)
                             : (stride == 2 || stride == 4) &&
                                   (mode == "INDICES" || count % 3 == 0) && filter == "NONE";
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "INDICES") {
        decode = meshopt_decodeIndexSequence;
    } else if (mode != "ATTRIBUTES") {
        decode = meshopt_decodeIndexBuffer;
    }
    const bool isPlausible = isValid && count * stride <= 100 * bytes.size();
    std::string decoded(isPlausible ? count * stride : 0, '\0');
    if (!isPlausible ||
        decode(decoded.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()),
               bytes.size()) != 0) {
        throw Malformed("its EXT_meshopt_compression data is damaged");
    }
    if (filter != "NONE") {
        const auto undo = filter == "OCTAHEDRAL"   ? meshopt_decodeFilterOct
                          : filter == "QUATERNION" ? meshopt_decodeFilterQuat
                                                   : meshopt_decodeFilterExp;
        undo(decoded.data(), count, stride);
    }
    return decoded;
}

DracoMesh decodeDraco(File& file, const Json& primitive) {
    const Json& extension = extensionIn(primitive, "KHR_draco_mesh_compression");
    const std::string_view bytes = file.bytesOfView(extension.at("bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        throw Malformed("its Draco data is damaged: " + decoded.status().error_msg_string());
    }
    draco::Mesh& source = *decoded.value();
    DracoMesh mesh;
    for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
        for (const draco::PointIndex& corner : source.face(face)) {
            mesh.indices.push_back(corner.value());
        }
    }
    for (const auto& [name, id] : extension.at("attributes").items()) {
        const int index = source.GetAttributeIdByUniqueId(countOf(id));
        if (index < 0) {
            throw Malformed("its Draco data lacks " + name);
        }
        draco::PointAttribute* attribute = source.attribute(index);
        attribute->set_normalized(
            file.item("accessors", primitive.at("attributes").at(name)).value("normalized", false));
        std::vector<glm::vec4>& values = mesh.attributes[name];
        values.resize(source.num_points(), {0, 0, 0, 1});
        for (draco::PointIndex point(0); point < source.num_points(); ++point) {
            attribute->ConvertValue(
                attribute->mapped_index(point),
                static_cast<std::int8_t>(std::min<int>(attribute->num_components(), 4)),
                &values[point.value()].x);
        }
    }
    return mesh;
}

}  // namespace raster::gltf
