find_package(assimp REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PNG REQUIRED)
find_package(tomlplusplus REQUIRED)

foreach(stage vert frag)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/lambert.${stage})
    file(READ shaders/lambert.${stage} lambert_${stage})
endforeach()
configure_file(shaders/embedded_glsl.h.in shaders/embedded_glsl.h @ONLY)

add_library(raster STATIC
    frame.cpp
    instruction_set.cpp
    mesh.cpp
    fast/cluster_culling.cpp
    fast/clusters.cpp
    fast/geometry.cpp
    fast/renderer.cpp
    fast/tile.cpp
    reference/clip.cpp
    reference/interpolate.cpp
    reference/renderer.cpp
    reference/setup.cpp
    reference/shade.cpp
    scene/build_frame.cpp
    scene/camera.cpp
    scene/geometry.cpp
    scene/mesh_builder.cpp
    scene/normals.cpp
    scene/shapes.cpp
    scene/topology.cpp
    scene/winding.cpp
    shaders/lambert.cpp
    shaders/lambert_lanes.cpp)
add_library(litness::raster ALIAS raster)
target_compile_features(raster PUBLIC cxx_std_20)
target_include_directories(raster PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(raster
    PUBLIC glm::glm
    PRIVATE fmt::fmt hwy::hwy meshoptimizer::meshoptimizer OpenMP::OpenMP_CXX)

# Public, because users' C++ shaders are compiled in their own files. No fused operation that we did
# not write, so that every instruction set gives the same bytes; the rest lets lane loops vectorize.
target_compile_options(raster PUBLIC
    $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd>
    $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-pass-failed>)  # A loop that stays scalar is only slower.

# SSE has no FMA, and SVE's vectors cannot be members of a struct.
target_compile_definitions(raster PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# These include themselves, once for each instruction set.
set_source_files_properties(fast/geometry.cpp fast/tile.cpp shaders/lambert_lanes.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Apart, so that the core does not link Assimp.
add_library(raster_io STATIC
    io/assimp_files.cpp
    io/assimp_surface.cpp
    io/files.cpp
    io/load.cpp
    io/model_file.cpp
    io/png.cpp
    io/scene_file.cpp
    io/scene_objects.cpp
    io/settings.cpp
    io/tidy_lines.cpp
    io/tidy_obj.cpp
    io/tidy_ply.cpp
    io/tidy_stl.cpp)
add_library(litness::raster_io ALIAS raster_io)
target_link_libraries(raster_io
    PUBLIC raster
    PRIVATE assimp::assimp fmt::fmt meshoptimizer::meshoptimizer PNG::PNG tomlplusplus::tomlplusplus)
