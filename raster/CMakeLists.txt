find_package(assimp REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)  # These two are for glslang.
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)
find_package(hwy REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PNG REQUIRED)
find_package(SPIRV-Headers REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

foreach(file background.glsl blinn-phong.glsl gouraud.glsl lambert-inl.h lambert.frag lambert.glsl lambert.vert
        parts/environment.glsl parts/lights.glsl parts/surface.glsl pbr.glsl phong.glsl unlit.glsl)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${file})
    file(READ shaders/${file} text)
    string(APPEND glsl_files "\n{\"${file}\", R\"glsl(${text})glsl\"},")
endforeach()
configure_file(shaders/embedded_glsl.h.in shaders/embedded_glsl.h @ONLY)

add_library(raster STATIC
    drawing.cpp
    frame.cpp
    instruction_set.cpp
    mesh.cpp
    text.cpp
    fast/cluster_culling.cpp
    fast/clusters.cpp
    fast/geometry.cpp
    fast/renderer.cpp
    fast/tile.cpp
    glsl/front/dialect.cpp
    glsl/front/limits.cpp
    glsl/front/macros.cpp
    glsl/front/source.cpp
    glsl/front/spirv.cpp
    glsl/front/webgl.cpp
    glsl/ir/builder.cpp
    glsl/ir/finish.cpp
    glsl/ir/operators.cpp
    glsl/link.cpp
    glsl/lower/branches.cpp
    glsl/lower/builtins.cpp
    glsl/lower/counted_loops.cpp
    glsl/lower/expressions.cpp
    glsl/lower/loops.cpp
    glsl/lower/matrices.cpp
    glsl/lower/memory.cpp
    glsl/lower/module.cpp
    glsl/lower/notes.cpp
    glsl/lower/sampling.cpp
    glsl/lower/stages.cpp
    glsl/lower/statements.cpp
    glsl/lower/transcendental.cpp
    glsl/lower/undefined.cpp
    glsl/names.cpp
    glsl/run/interpreter.cpp
    glsl/run/probe.cpp
    glsl/run/program.cpp
    glsl/shader.cpp
    glsl/stock_vertex_shader.cpp
    glsl/uniforms.cpp
    reference/clip.cpp
    reference/endless_loops.cpp
    reference/framebuffer.cpp
    reference/interpolate.cpp
    reference/lines.cpp
    reference/mistakes.cpp
    reference/renderer.cpp
    reference/setup.cpp
    reference/shade.cpp
    scene/build_frame.cpp
    scene/camera.cpp
    scene/draw_maker.cpp
    scene/environment.cpp
    scene/geometry.cpp
    scene/lighting.cpp
    scene/material_shader.cpp
    scene/mesh_builder.cpp
    scene/mistakes.cpp
    scene/normals.cpp
    scene/overlays.cpp
    scene/scene.cpp
    scene/shadows.cpp
    scene/shapes.cpp
    scene/tangents.cpp
    scene/topology.cpp
    scene/user_shader.cpp
    scene/winding.cpp
    shaders/glsl_files.cpp
    shaders/lambert.cpp
    shaders/lambert_lanes.cpp
    texture/texture.cpp
    texture/unit.cpp
    trace/census.cpp
    trace/diagnosis.cpp
    trace/false_color.cpp
    trace/primitive_index.cpp
    trace/recorder.cpp
    trace/shader_rows.cpp
    trace/shader_run.cpp
    trace/stage_stats.cpp
    trace/story.cpp
    trace/subject.cpp
    trace/surface.cpp
    trace/survey.cpp
    trace/telling.cpp
    trace/views.cpp
    trace/watch.cpp)
add_library(litness::raster ALIAS raster)
target_compile_features(raster PUBLIC cxx_std_20)
target_include_directories(raster PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(raster
    PUBLIC glm::glm
    PRIVATE fmt::fmt glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits
        hwy::hwy meshoptimizer::meshoptimizer OpenMP::OpenMP_CXX SPIRV-Headers::SPIRV-Headers)

if(LITNESS_JIT)
    find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config-20 llvm-config)
    if(LLVM_CONFIG)
        foreach(question version includedir libdir)
            execute_process(COMMAND ${LLVM_CONFIG} --${question}
                OUTPUT_VARIABLE llvm_${question} OUTPUT_STRIP_TRAILING_WHITESPACE)
        endforeach()
    endif()
    if(llvm_version VERSION_GREATER_EQUAL 19 AND EXISTS ${llvm_includedir}/llvm-c/LLJIT.h)
        find_library(llvm_library LLVM PATHS ${llvm_libdir} NO_DEFAULT_PATH NO_CACHE)
    endif()
    if(NOT llvm_library)
        unset(LLVM_CONFIG CACHE)  # So that one that is installed later is found.
        message(NOTICE "LLVM 19 is missing, so GLSL shaders are interpreted, which is slower.")
    endif()
endif()
if(llvm_library)
    target_sources(raster PRIVATE glsl/run/jit.cpp glsl/run/llvm_text.cpp)
    target_include_directories(raster SYSTEM PRIVATE ${llvm_includedir})
    target_link_libraries(raster PRIVATE ${llvm_library})
else()
    target_sources(raster PRIVATE glsl/run/jit_absent.cpp)
endif()

# Public, because users' C++ shaders are compiled in their own files. No fused operation that we did
# not write, so that every instruction set gives the same bytes; the rest lets lane loops vectorize.
set(arithmetic_flags -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd)
set(arithmetic_flags ${arithmetic_flags} PARENT_SCOPE)
target_compile_options(raster PUBLIC
    "$<$<COMPILE_LANGUAGE:CXX>:${arithmetic_flags}>"
    $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-pass-failed>)  # A loop that stays scalar is only slower.

# Without this, a prefetch for writing becomes one for reading. Every x86-64 CPU accepts it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(raster PRIVATE -mprfchw)
endif()

# SSE has no FMA, and SVE's vectors cannot be members of a struct.
target_compile_definitions(raster PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# The first four include themselves, once for each instruction set. glslang has a SPIR-V header of
# its own, and module.cpp asks for more of ours.
set_source_files_properties(fast/geometry.cpp fast/tile.cpp shaders/lambert_lanes.cpp
    texture/unit.cpp glsl/front/spirv.cpp glsl/lower/module.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(io)
