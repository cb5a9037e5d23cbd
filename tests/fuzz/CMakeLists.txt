# scripts/fuzz links and runs these fuzzers. Other builds only compile them, so that we notice when
# a change breaks one.
add_library(fuzzer_support OBJECT fuzzer.cpp ../support/temp_folder.cpp)
target_link_libraries(fuzzer_support PUBLIC litness::raster_io test_shaders fmt::fmt)
target_compile_definitions(fuzzer_support PUBLIC LITNESS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(fuzzer captured_frame model_file rasterizer scene_file shader)
    if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
        add_executable(fuzz_${fuzzer} ${fuzzer}.cpp)
        target_link_options(fuzz_${fuzzer} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${fuzzer} OBJECT ${fuzzer}.cpp)
        target_compile_options(fuzz_${fuzzer} PRIVATE -O0)
    endif()
    target_link_libraries(fuzz_${fuzzer} PRIVATE fuzzer_support)
endforeach()
