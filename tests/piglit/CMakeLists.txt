add_executable(shader_test fixed_function.cpp main.cpp meshes.cpp run.cpp script.cpp textures.cpp)
target_link_libraries(shader_test PRIVATE litness::raster_io fmt::fmt)
set_target_properties(shader_test PROPERTIES UNITY_BUILD ON)
