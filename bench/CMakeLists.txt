find_package(OpenMP REQUIRED COMPONENTS CXX)

add_executable(stage_bench main.cpp pipeline_bench.cpp shader_bench.cpp)
target_link_libraries(stage_bench PRIVATE litness_parts benchmark::benchmark OpenMP::OpenMP_CXX)
