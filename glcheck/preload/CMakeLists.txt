# The library that `litness capture` preloads into a program. It runs inside other people's
# processes, so it links nothing heavy, exports only its hooks, and is never built with a sanitizer.
find_path(LITNESS_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
add_library(litness_capture MODULE
    ../../raster/io/frame/manifest.cpp
    ../../raster/texel_format.cpp
    ../../raster/vertex_attribute.cpp
    ../gl/formats.cpp
    contexts.cpp
    draw_state.cpp
    fetch_shader.cpp
    handlers.cpp
    hooks.cpp
    programs.cpp
    read_back.cpp
    recorder.cpp
    samplers.cpp
    session.cpp
    surfaces.cpp
    uniforms.cpp
    vertices.cpp)
set_target_properties(litness_capture PROPERTIES
    CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(litness_capture PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(litness_capture SYSTEM PRIVATE
    ${epoxy_INCLUDE_DIRS} ${LITNESS_XXHASH_INCLUDE_DIR})
target_compile_definitions(litness_capture PRIVATE EGL_NO_X11 FMT_HEADER_ONLY)
target_compile_options(litness_capture PRIVATE ${light_optimization} -fno-sanitize=all)
target_link_options(litness_capture PRIVATE -fno-sanitize=all LINKER:-Bsymbolic LINKER:--no-undefined)
target_link_libraries(litness_capture PRIVATE
    ${epoxy_LINK_LIBRARIES} ${CMAKE_DL_LIBS} glm::glm nlohmann_json::nlohmann_json)

# libepoxy's header renames OpenGL's functions, which this file must define under their own names.
# Its dlsym() also needs the optimization that turns a call into a jump.
set_source_files_properties(hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
