# Apart, so that the core does not link Assimp.
add_library(raster_io STATIC
    assimp_files.cpp
    assimp_model.cpp
    assimp_surface.cpp
    files.cpp
    gltf/accessors.cpp
    gltf/census.cpp
    gltf/compression.cpp
    gltf/file.cpp
    gltf/materials.cpp
    gltf/model.cpp
    gltf/nodes.cpp
    gltf/primitives.cpp
    gltf/staging.cpp
    image_file.cpp
    input_limits.cpp
    jpeg.cpp
    ledger.cpp
    lines.cpp
    load.cpp
    map_images.cpp
    model_file.cpp
    model_images.cpp
    mtl.cpp
    ply_file.cpp
    png.cpp
    ppm.cpp
    scene_camera.cpp
    scene_environment.cpp
    scene_file.cpp
    scene_lights.cpp
    scene_materials.cpp
    scene_models.cpp
    scene_objects.cpp
    scene_samplers.cpp
    scene_shaders.cpp
    settings.cpp
    settings_file.cpp
    shader_files.cpp
    stb_images.cpp
    tidy_3ds.cpp
    tidy_obj.cpp
    tidy_ply.cpp
    tidy_stl.cpp)
add_library(litness::raster_io ALIAS raster_io)
target_link_libraries(raster_io
    PUBLIC raster
    PRIVATE assimp::assimp fmt::fmt JPEG::JPEG meshoptimizer::meshoptimizer
        nlohmann_json::nlohmann_json PkgConfig::draco PkgConfig::stb PNG::PNG
        tomlplusplus::tomlplusplus)
