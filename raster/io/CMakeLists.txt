# The readers of files are a library of their own, so that a program that only renders need not link
# the libraries for images, models and TOML.
add_library(litness_raster_io STATIC
    common/file_finder.cpp
    common/files.cpp
    common/input_limits.cpp
    common/ledger.cpp
    common/text_blocks.cpp
    common/text_lines.cpp
    image/image16.cpp
    image/image_file.cpp
    image/jpeg.cpp
    image/map_images.cpp
    image/model_images.cpp
    image/png.cpp
    image/ppm.cpp
    image/stb_images.cpp
    image/texel_count.cpp
    model/faces/surface_builder.cpp
    model/faces/triangulate.cpp
    model/obj.cpp
    model/obj_vertices.cpp
    model/ply.cpp
    model/ply_file.cpp
    model/ply_rows.cpp
    model/stl.cpp)
add_library(litness::raster_io ALIAS litness_raster_io)
target_link_libraries(litness_raster_io
    PUBLIC litness::raster
    PRIVATE draco::draco fmt::fmt JPEG::JPEG meshoptimizer::meshoptimizer PNG::PNG
        tomlplusplus::tomlplusplus $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Debian's utf8proc comes with no CMake package.
find_library(LITNESS_UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(LITNESS_UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
target_link_libraries(litness_raster_io PRIVATE ${LITNESS_UTF8PROC_LIBRARY})
target_include_directories(litness_raster_io SYSTEM PRIVATE ${LITNESS_UTF8PROC_INCLUDE_DIR})

# The CMake package of Debian's libzip fails unless its programs are installed too.
find_library(LITNESS_ZIP_LIBRARY zip REQUIRED)
find_path(LITNESS_ZIP_INCLUDE_DIR zip.h REQUIRED)
target_link_libraries(litness_raster_io PRIVATE ${LITNESS_ZIP_LIBRARY})
target_include_directories(litness_raster_io SYSTEM PRIVATE ${LITNESS_ZIP_INCLUDE_DIR})

# We compile a private copy of stb_image. Its settings are global, and an OpenGL program that links
# us has often told its own copy to flip every image.
find_path(LITNESS_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(litness_raster_io SYSTEM PRIVATE ${LITNESS_STB_INCLUDE_DIR})
target_compile_definitions(litness_raster_io PRIVATE STB_IMAGE_IMPLEMENTATION STB_IMAGE_STATIC)

if(LITNESS_ASSIMP AND TARGET assimp::assimp)
    target_link_libraries(litness_raster_io PRIVATE assimp::assimp)
    set(assimp_sources model/assimp/check_3ds.cpp model/assimp/files.cpp model/assimp/model.cpp)
else()
    set(assimp_sources model/assimp/model_absent.cpp)
endif()

add_rarely_run_sources(litness_raster_io
    load.cpp
    ${assimp_sources}
    frame/archive.cpp
    frame/captured_frame.cpp
    frame/frame_editor.cpp
    frame/manifest.cpp
    frame/stored_draws.cpp
    frame/stored_programs.cpp
    frame/stored_textures.cpp
    model/gltf/accessors.cpp
    model/gltf/animations.cpp
    model/gltf/cameras_and_lights.cpp
    model/gltf/compression.cpp
    model/gltf/deformation.cpp
    model/gltf/file.cpp
    model/gltf/materials.cpp
    model/gltf/model.cpp
    model/gltf/nodes.cpp
    model/gltf/primitives.cpp
    model/gltf/size_check.cpp
    model/model_file.cpp
    model/mtl.cpp
    scene/sampler_settings.cpp
    scene/scene_camera.cpp
    scene/scene_environment.cpp
    scene/scene_file.cpp
    scene/scene_head.cpp
    scene/scene_insets.cpp
    scene/scene_instances.cpp
    scene/scene_lights.cpp
    scene/scene_materials.cpp
    scene/scene_models.cpp
    scene/scene_objects.cpp
    scene/scene_samplers.cpp
    scene/scene_shaders.cpp
    scene/scene_shadertoy.cpp
    scene/scene_state.cpp
    scene/scene_uniforms.cpp
    scene/shader_files.cpp
    scene/texture_files.cpp
    settings/settings_parser.cpp
    settings/settings_table.cpp
    settings/settings_value.cpp
    settings/settings_writer.cpp
    settings/tidy_toml.cpp
    shadertoy/stock_images.cpp
    shadertoy/toy_file.cpp)
