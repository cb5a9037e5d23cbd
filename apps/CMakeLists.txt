find_package(CLI11 REQUIRED)
find_package(SDL2 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

set(gallery ../examples/gallery)
foreach(file litness/bench/instanced.vert litness/bench/lights.frag litness/bench/textured.frag
        ../examples/raymarch.frag ${gallery}/deferred/blur.frag ${gallery}/deferred/lit.frag
        ${gallery}/deferred/surfaces.frag ${gallery}/deferred/tone_map.frag ${gallery}/shaders/rocks.frag)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    cmake_path(GET file STEM name)
    file(READ ${file} ${name})
endforeach()
configure_file(litness/bench/embedded_glsl.h.in litness/bench/embedded_glsl.h @ONLY)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " build_flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${arithmetic_flags})
configure_file(litness/bench/build.h.in litness/bench/build.h @ONLY)

find_file(LITNESS_FONT DejaVuSansMono.ttf REQUIRED
    PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-mono-fonts share/fonts/TTF fonts)
file(READ ${LITNESS_FONT} font HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" font ${font})
configure_file(litness/common/embedded_font.h.in litness/common/embedded_font.h @ONLY)
set_source_files_properties(litness/common/font.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# This library holds the parts of the program that the tests and benchmarks use too.
add_library(litness_parts STATIC
    litness/bench/pass_workloads.cpp
    litness/bench/pipeline_workloads.cpp
    litness/bench/shader_workloads.cpp
    litness/bench/workloads.cpp
    litness/common/captured_findings.cpp
    litness/common/font.cpp
    litness/common/frame_source.cpp
    litness/common/hidden_window.cpp
    litness/common/input.cpp
    litness/common/legend.cpp
    litness/common/load_notice.cpp
    litness/common/stats.cpp
    litness/viewer/annotations.cpp
    litness/viewer/controls.cpp
    litness/viewer/edit_panel.cpp
    litness/viewer/frame_panel.cpp
    litness/viewer/inspector.cpp
    litness/viewer/inspector_windows.cpp
    litness/viewer/painter.cpp
    litness/viewer/passes_panel.cpp
    litness/viewer/pixel_panel.cpp
    litness/viewer/scene_panel.cpp
    litness/viewer/shader_panel.cpp
    litness/viewer/viewer.cpp
    litness/viewer/window.cpp
    litness/viewer/workbench.cpp)
target_include_directories(litness_parts PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(litness_parts
    PUBLIC litness::glcheck fmt::fmt SDL2::SDL2
    PRIVATE PkgConfig::imgui)

# CLI11 takes long to optimize, and the command line is read only once.
add_library(litness_arguments OBJECT litness/arguments.cpp litness/command_line.cpp)
target_compile_options(litness_arguments PRIVATE -O0)
target_compile_definitions(litness_arguments PRIVATE LITNESS_VERSION="${PROJECT_VERSION}")
target_link_libraries(litness_arguments PRIVATE litness_parts CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(litness
    litness/bench/chart.cpp
    litness/bench/comparison.cpp
    litness/bench/machine.cpp
    litness/bench/race.cpp
    litness/bench/report.cpp
    litness/bench/run.cpp
    litness/bench/tables.cpp
    litness/capture/running_program.cpp
    litness/commands/bench.cpp
    litness/commands/capture.cpp
    litness/commands/compare.cpp
    litness/commands/diff.cpp
    litness/commands/diff_json.cpp
    litness/commands/diff_reports.cpp
    litness/commands/explain.cpp
    litness/commands/export.cpp
    litness/commands/export_programs.cpp
    litness/commands/init.cpp
    litness/commands/inspect.cpp
    litness/commands/inspect_captured.cpp
    litness/commands/outputs.cpp
    litness/commands/probe.cpp
    litness/commands/render.cpp
    litness/commands/run_summary.cpp
    litness/commands/shader.cpp
    litness/commands/their_images.cpp
    litness/commands/view.cpp
    litness/main.cpp)
# Light optimization is enough here, because the libraries do the heavy work on pixels.
target_compile_options(litness PRIVATE ${light_optimization})
target_compile_options(litness_parts PRIVATE ${light_optimization})
target_compile_definitions(litness PRIVATE LITNESS_VERSION="${PROJECT_VERSION}")

# The installed program finds the library that it preloads by this path from its own folder.
include(GNUInstallDirs)
file(RELATIVE_PATH capture_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/litness)
target_compile_definitions(litness PRIVATE LITNESS_CAPTURE_FOLDER="${capture_folder}")
if(TARGET litness_capture)
    add_dependencies(litness litness_capture)
endif()

target_include_directories(litness PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(litness
    PRIVATE litness_arguments litness_parts nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX
        tomlplusplus::tomlplusplus ZLIB::ZLIB)
