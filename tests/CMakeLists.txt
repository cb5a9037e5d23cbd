include(GoogleTest)

# Unlike the tests, these shaders are optimized, so that they are vectorized as a user's would be.
add_library(test_shaders STATIC support/shaders.cpp)
target_link_libraries(test_shaders PUBLIC litness::raster)

add_executable(litness_tests
    glsl/builtins_test.cpp
    glsl/dialects_test.cpp
    glsl/endless_loops_test.cpp
    glsl/geometry_shader_test.cpp
    glsl/language_test.cpp
    glsl/mistakes_test.cpp
    glsl/pipeline_test.cpp
    glsl/random_shaders_test.cpp
    glsl/texture_kinds_test.cpp
    glsl/textures_test.cpp
    opengl/agreement_test.cpp
    opengl/diff_test.cpp
    opengl/judge_test.cpp
    opengl/matchers_test.cpp
    opengl/own_faults_test.cpp
    opengl/planted_faults_test.cpp
    opengl/probe_test.cpp
    opengl/profile_test.cpp
    opengl/stage_faults_test.cpp
    opengl/twin_test.cpp
    pipeline/fast_equals_reference_test.cpp
    pipeline/fast_paths_test.cpp
    pipeline/fixed_function_test.cpp
    pipeline/known_faults_test.cpp
    pipeline/sphere_test.cpp
    pipeline/state_test.cpp
    pipeline/targets_test.cpp
    pipeline/threads_test.cpp
    pipeline/vertex_input_test.cpp
    pipeline/watertight_test.cpp
    program/beginners_shaders_test.cpp
    program/bench_test.cpp
    program/command_line_test.cpp
    program/compare_test.cpp
    program/controls_test.cpp
    program/diff_commands_test.cpp
    program/examples_test.cpp
    program/explain_test.cpp
    program/grading_test.cpp
    program/layout_test.cpp
    program/lessons_test.cpp
    program/outputs_test.cpp
    program/profile_commands_test.cpp
    program/releases_test.cpp
    program/run_summary_test.cpp
    program/shader_commands_test.cpp
    program/window_test.cpp
    program/workbench_test.cpp
    scene/camera_test.cpp
    scene/lighting_test.cpp
    scene/materials_test.cpp
    scene/normals_test.cpp
    scene/passes_test.cpp
    scene/shadows_test.cpp
    scene/shapes_test.cpp
    scene/switches_test.cpp
    scene/winding_test.cpp
    support/expect.cpp
    support/glsl.cpp
    support/learners_rasterizer.cpp
    support/process.cpp
    support/random_glsl.cpp
    support/random_pipeline_scene.cpp
    support/random_scene.cpp
    support/renderers.cpp
    support/scenes.cpp
    support/temp_folder.cpp
    support/virtual_desktop.cpp
    trace/diagnosis_test.cpp
    trace/story_test.cpp
    trace/views_test.cpp)
target_link_libraries(litness_tests
    PRIVATE litness_parts test_shaders GTest::gmock GTest::gtest_main JPEG::JPEG OpenMP::OpenMP_CXX
        meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json draco::draco PNG::PNG)
target_compile_definitions(litness_tests PRIVATE
    LITNESS_PROGRAM="$<TARGET_FILE:litness>"
    LITNESS_SHADER_TEST="$<TARGET_FILE:shader_test>"
    LITNESS_TINY_RASTERIZER="$<TARGET_FILE:tiny_rasterizer>"
    LITNESS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    LITNESS_FAILURES_DIR="${PROJECT_BINARY_DIR}/test-failures")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    target_compile_definitions(litness_tests PRIVATE LITNESS_SANITIZED)
endif()
add_dependencies(litness_tests litness shader_test tiny_rasterizer)
add_subdirectory(capture)
add_subdirectory(fuzz)
add_subdirectory(io)

# scripts/false-alarms runs this program.
add_executable(random_scenes opengl/random_scenes.cpp support/random_pipeline_scene.cpp
    support/random_scene.cpp)
target_link_libraries(random_scenes PRIVATE litness::raster_io fmt::fmt)
target_compile_definitions(random_scenes PRIVATE LITNESS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# scripts/mutants builds and runs this program.
add_executable(mutants EXCLUDE_FROM_ALL opengl/mutation/main.cpp opengl/mutation/mutator.cpp)
target_link_libraries(mutants PRIVATE litness::glcheck fmt::fmt)

add_executable(allocation_tests pipeline/allocation_test.cpp)
target_link_libraries(allocation_tests PRIVATE litness::raster_io GTest::gtest_main)

foreach(tests litness_tests allocation_tests)
    # The work is done in the libraries, so optimizing the tests would only slow the build.
    target_compile_options(${tests} PRIVATE -O0)
    # Several tests run at once, so idle OpenMP threads must sleep. If they spun, as they do by
    # default, they would slow the other tests down.
    gtest_discover_tests(${tests} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
        PROPERTIES TIMEOUT 300 ENVIRONMENT OMP_WAIT_POLICY=passive)
endforeach()
