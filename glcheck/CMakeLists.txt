set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.html)
file(READ report/page.html page)
configure_file(report/embedded_page.h.in report/embedded_page.h @ONLY)

add_library(litness_glcheck STATIC
    diff/diff.cpp
    diff/plain.cpp
    diff/wrong_renderer.cpp
    exact/output.cpp
    exact/sampler.cpp
    judge/arbitrary_values.cpp
    judge/bias.cpp
    judge/blame.cpp
    judge/candidate.cpp
    judge/caveats.cpp
    judge/draw_map.cpp
    judge/fragment_bounds.cpp
    judge/fragment_runner.cpp
    judge/frame_sides.cpp
    judge/line_tally.cpp
    judge/outcomes.cpp
    judge/pass_judge.cpp
    judge/picture.cpp
    judge/pixel_analysis.cpp
    judge/pixel_checker.cpp
    judge/pixel_checks.cpp
    judge/primitive_parts.cpp
    judge/region_check.cpp
    judge/sampling.cpp
    judge/sensitive_lines.cpp
    judge/step_scale.cpp
    judge/stored_colors.cpp
    judge/texel_history.cpp
    judge/texture_hook.cpp
    judge/trial_images.cpp
    trial/arithmetic_errors.cpp
    trial/driver_mips.cpp
    trial/dropped_rounding.cpp
    trial/noise.cpp
    trial/perturber.cpp
    trial/texture_errors.cpp
    trial/trial.cpp
    trial/trial_shaders.cpp
    trial/undefined_results.cpp)
add_library(litness::glcheck ALIAS litness_glcheck)
target_include_directories(litness_glcheck PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(litness_glcheck PUBLIC litness::raster_io PRIVATE fmt::fmt OpenMP::OpenMP_CXX
    $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>)

add_rarely_run_sources(litness_glcheck
    check.cpp
    diff/other_profiles.cpp
    diff/recording.cpp
    diff/known_mistakes.cpp
    diff/observations.cpp
    diff/shift.cpp
    diff/suspects.cpp
    diff/undefined_channels.cpp
    diff/verdict.cpp
    probe/arithmetic.cpp
    probe/evaluator.cpp
    probe/measurements.cpp
    probe/needs.cpp
    probe/rasterization.cpp
    probe/texturing.cpp
    profile/keys.cpp
    profile/read.cpp
    profile/write.cpp
    report/findings.cpp
    report/html.cpp)

if(LITNESS_GL)
    pkg_check_modules(epoxy epoxy)
    if(NOT epoxy_FOUND)
        message(NOTICE "libepoxy is missing, so the OpenGL twin is left out.")
    endif()
endif()
if(LITNESS_GL AND epoxy_FOUND)
    target_sources(litness_glcheck PRIVATE
        gl/draw_state.cpp gl/egl_context.cpp gl/formats.cpp gl/mesh.cpp gl/pass_drawer.cpp
        gl/program.cpp gl/read_back.cpp gl/renderer.cpp gl/samplers.cpp gl/texture.cpp gl/uniforms.cpp)
    target_compile_definitions(litness_glcheck PRIVATE EGL_NO_X11)
    target_include_directories(litness_glcheck SYSTEM PRIVATE ${epoxy_INCLUDE_DIRS})
    target_link_libraries(litness_glcheck PRIVATE ${epoxy_LINK_LIBRARIES})
    if(LITNESS_PROGRAM)
        add_subdirectory(preload)
    endif()
else()
    target_sources(litness_glcheck PRIVATE gl/renderer_absent.cpp)
endif()
