add_executable(own_shader own_shader.cpp)
target_link_libraries(own_shader PRIVATE litness::raster_io)

add_executable(tiny_rasterizer tiny_rasterizer.cpp)
target_link_libraries(tiny_rasterizer PRIVATE glm::glm)

# The capture library is preloaded into this program, and cannot be combined with a sanitizer.
if(TARGET litness_capture)
    find_package(SDL2 REQUIRED)
    add_executable(opengl_program opengl_program.cpp)
    target_include_directories(opengl_program SYSTEM PRIVATE ${epoxy_INCLUDE_DIRS})
    target_compile_options(opengl_program PRIVATE -O0 -fno-sanitize=all)
    target_link_options(opengl_program PRIVATE -fno-sanitize=all)
    target_link_libraries(opengl_program PRIVATE glm::glm SDL2::SDL2 ${epoxy_LDFLAGS})
endif()
