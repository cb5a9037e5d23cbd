add_executable(own_shader own_shader.cpp)
target_link_libraries(own_shader PRIVATE litness::raster_io)
