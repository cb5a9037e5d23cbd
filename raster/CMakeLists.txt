# A part must come after every part that includes it.
foreach(file background.glsl blinn-phong.glsl gouraud.glsl lambert-inl.h lambert.frag lambert.glsl lambert.vert
        parts/environment.glsl parts/lights.glsl parts/surface.glsl parts/pose.glsl parts/microfacets.glsl
        parts/specular.glsl parts/clearcoat.glsl parts/sheen.glsl parts/transmission.glsl
        pbr.glsl phong.glsl tone-map.glsl unlit.glsl)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${file})
    file(READ shaders/${file} text)
    string(APPEND glsl_files "\n{\"${file}\", R\"glsl(${text})glsl\"},")
endforeach()
configure_file(shaders/embedded_glsl.h.in shaders/embedded_glsl.h @ONLY)

add_library(litness_raster STATIC
    draw_checks.cpp
    instruction_set.cpp
    mesh.cpp
    mip_filter.cpp
    pass_runner.cpp
    primitive_assembly.cpp
    render_pass.cpp
    sampler.cpp
    texel_format.cpp
    texture.cpp
    vertex_attribute.cpp
    base/system.cpp
    base/text.cpp
    fast/cluster_culling.cpp
    fast/clusters.cpp
    fast/geometry_phase.cpp
    fast/renderer.cpp
    fast/target.cpp
    fast/tile_phase.cpp
    glsl/run/interpreter.cpp
    reference/framebuffer.cpp
    reference/host/draw_pass.cpp
    reference/host/endless_loops.cpp
    reference/host/renderer.cpp
    reference/interpolate.cpp
    reference/mistakes.cpp
    reference/pipeline.cpp
    reference/setup.cpp
    reference/viewport.cpp
    scene/environment.cpp
    scene/geometry.cpp
    scene/mesh_builder.cpp
    scene/normals.cpp
    scene/prepared_surface.cpp
    scene/tangents.cpp
    scene/topology.cpp
    scene/winding.cpp
    shaders/lambert.cpp
    shaders/lambert_lanes.cpp
    stages/assembly.cpp
    stages/clip.cpp
    stages/geometry_shader.cpp
    stages/lines_and_points.cpp
    stages/shader_calls.cpp
    stages/vertex_fetch.cpp
    texture/unit.cpp
    trace/clip_primitives.cpp
    trace/primitive_index.cpp)
add_library(litness::raster ALIAS litness_raster)
target_compile_features(litness_raster PUBLIC cxx_std_20)
target_include_directories(litness_raster
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
    PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(litness_raster
    PUBLIC glm::glm
    PRIVATE fmt::fmt glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits
        hwy::hwy meshoptimizer::meshoptimizer OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS}
        $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>)

if(LITNESS_JIT)
    include(${PROJECT_SOURCE_DIR}/cmake/find_llvm.cmake)
endif()
if(LITNESS_JIT AND llvm_library)
    target_sources(litness_raster PRIVATE glsl/run/jit.cpp)
    # Only this file gets LLVM's include path, so that turning the JIT on or off recompiles little.
    # The library is not linked, but opened when it is first needed.
    set_source_files_properties(glsl/run/jit.cpp PROPERTIES
        COMPILE_OPTIONS "-isystem;${LITNESS_LLVM_INCLUDE_DIR}"
        COMPILE_DEFINITIONS LITNESS_LLVM_LIBRARY="${llvm_library}")
    set(llvm_library ${llvm_library} PARENT_SCOPE)
else()
    target_sources(litness_raster PRIVATE glsl/run/jit_absent.cpp)
endif()

# The first flag stops the compiler from fusing a multiplication and an addition on its own, so that
# every instruction set gives the same bytes. The others let it vectorize the loops over fragments.
# They are public, because users compile their C++ shaders in their own files.
set(arithmetic_flags -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd)
set(arithmetic_flags ${arithmetic_flags} PARENT_SCOPE)
target_compile_options(litness_raster PUBLIC
    "$<$<COMPILE_LANGUAGE:CXX>:${arithmetic_flags}>"
    # Clang need not warn when it cannot vectorize a loop, since the result is still right.
    $<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:-Wno-pass-failed>)

# Without this flag, the compiler turns a prefetch for writing into one for reading. Every x86-64
# CPU accepts the instruction.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(litness_raster PRIVATE -mprfchw)
endif()

# Highway can compile for many instruction sets, and we enable only those in instruction_set.h. SSE
# is left out because it has no fused multiply-add, and SVE because its vectors cannot be members of
# a struct. Since version 1.0.5, Highway's plain NEON also requires the AES instructions, which a
# Raspberry Pi 4 lacks.
if(hwy_VERSION VERSION_LESS 1.0.5)
    set(neon NEON)
    # This stops Highway from wrapping the NEON code in a target pragma. That pragma breaks the
    # build with g++, which does not apply it to implicit constructors.
    target_compile_definitions(litness_raster PRIVATE TOOLCHAIN_MISS_SYS_AUXV_H)
else()
    set(neon NEON_WITHOUT_AES)
endif()
target_compile_definitions(litness_raster PRIVATE
    RASTER_NEON=HWY_${neon} RASTER_CHOOSE_NEON=HWY_CHOOSE_${neon} HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|RASTER_NEON|HWY_EMU128|HWY_SCALAR)")

add_rarely_run_sources(litness_raster
    fast/unused_buffers.cpp
    glsl/front/bitangent.cpp
    glsl/front/color_outputs.cpp
    glsl/front/constant_integers.cpp
    glsl/front/dialect.cpp
    glsl/front/includes.cpp
    glsl/front/limits.cpp
    glsl/front/macros.cpp
    glsl/front/overloads.cpp
    glsl/front/preprocessor.cpp
    glsl/front/shadertoy.cpp
    glsl/front/source.cpp
    glsl/front/spirv.cpp
    glsl/front/unset_variables.cpp
    glsl/front/webgl.cpp
    glsl/front/zero_values.cpp
    glsl/hooked_program.cpp
    glsl/ir/builder.cpp
    glsl/ir/finish.cpp
    glsl/ir/operators.cpp
    glsl/link.cpp
    glsl/link_checks.cpp
    glsl/lower/branches.cpp
    glsl/lower/builtins.cpp
    glsl/lower/counted_loops.cpp
    glsl/lower/expressions.cpp
    glsl/lower/fragment_stage.cpp
    glsl/lower/geometry_stage.cpp
    glsl/lower/loops.cpp
    glsl/lower/matrices.cpp
    glsl/lower/memory.cpp
    glsl/lower/module.cpp
    glsl/lower/notes.cpp
    glsl/lower/sampling.cpp
    glsl/lower/stage_rows.cpp
    glsl/lower/statements.cpp
    glsl/lower/transcendental.cpp
    glsl/lower/undefined.cpp
    glsl/lower/uniforms.cpp
    glsl/lower/vertex_stage.cpp
    glsl/names.cpp
    glsl/optimize/branches.cpp
    glsl/optimize/lazy_levels.cpp
    glsl/optimize/lean_merges.cpp
    glsl/optimize/loop_budget.cpp
    glsl/optimize/loop_memos.cpp
    glsl/optimize/optimize.cpp
    glsl/optimize/width.cpp
    glsl/program.cpp
    glsl/run/llvm_text.cpp
    glsl/shader.cpp
    glsl/stock_vertex_shader.cpp
    scene/build_frame.cpp
    scene/camera.cpp
    scene/deformable_mesh.cpp
    scene/draw_maker.cpp
    scene/feedback.cpp
    scene/framing.cpp
    scene/inset_passes.cpp
    scene/keyboard.cpp
    scene/lighting.cpp
    scene/material_inputs.cpp
    scene/material_shader.cpp
    scene/mistakes.cpp
    scene/not_drawn.cpp
    scene/old_materials.cpp
    scene/overlays.cpp
    scene/posed_scene.cpp
    scene/rig.cpp
    scene/scene.cpp
    scene/scene_draws.cpp
    scene/shadows.cpp
    scene/shapes.cpp
    scene/tone_mapping.cpp
    scene/user_shader.cpp
    shaders/copy_passes.cpp
    shaders/glsl_files.cpp
    texture/texels_of.cpp
    trace/diagnosis.cpp
    trace/false_color.cpp
    trace/frame_inspector.cpp
    trace/frame_summary.cpp
    trace/incidence.cpp
    trace/off_screen.cpp
    trace/output_text.cpp
    trace/pass_pictures.cpp
    trace/recorder.cpp
    trace/shader_rows.cpp
    trace/shader_run.cpp
    trace/shading_cost.cpp
    trace/shading_profile.cpp
    trace/source_checks.cpp
    trace/stage_stats.cpp
    trace/stepping.cpp
    trace/story.cpp
    trace/story_text.cpp
    trace/surface.cpp
    trace/survey.cpp
    trace/value_flow.cpp
    trace/views.cpp
    trace/watch.cpp)

# These files cannot be part of a unity build. The first four include themselves once for each
# instruction set. spirv.cpp uses glslang's copy of the SPIR-V header, which clashes with ours, and
# module.cpp includes ours with extra definitions turned on.
set_source_files_properties(fast/geometry_phase.cpp fast/tile_phase.cpp shaders/lambert_lanes.cpp
    texture/unit.cpp glsl/front/spirv.cpp glsl/lower/module.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(io)
