cmake_minimum_required(VERSION 3.25)
project(litness VERSION 0.1.0 LANGUAGES C CXX)

option(LITNESS_GL "Build the OpenGL twin" ON)
option(LITNESS_JIT "Compile GLSL shaders to machine code with LLVM" ON)
option(LITNESS_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Most of a file's compile time goes on headers, so several are compiled as one. Two files of a
# target must therefore not use one name for different private things.
option(CMAKE_UNITY_BUILD "Compile several source files as one" ON)

# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)

find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(raster)
add_subdirectory(glcheck)
add_subdirectory(apps)
if(LITNESS_TESTS)
    add_subdirectory(examples)
    add_subdirectory(tests/piglit)
    find_package(GTest QUIET)
    find_package(benchmark QUIET)
    if(GTest_FOUND)
        enable_testing()
        add_subdirectory(tests)
    else()
        message(STATUS "GoogleTest is missing, so the tests are left out.")
    endif()
    if(benchmark_FOUND)
        add_subdirectory(bench)
    else()
        message(STATUS "Google Benchmark is missing, so stage_bench is left out.")
    endif()
endif()
