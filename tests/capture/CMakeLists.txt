if(NOT TARGET litness_capture)
    return()
endif()

# The capture library is preloaded into this program, and cannot be combined with a sanitizer.
add_executable(capture_subject correct_frames.cpp mistaken_frames.cpp subject.cpp)
target_include_directories(capture_subject PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(capture_subject SYSTEM PRIVATE ${epoxy_INCLUDE_DIRS})
target_compile_definitions(capture_subject PRIVATE EGL_NO_X11)
target_compile_options(capture_subject PRIVATE -O0 -fno-sanitize=all)
target_link_options(capture_subject PRIVATE -fno-sanitize=all)
target_link_libraries(capture_subject PRIVATE ${epoxy_LDFLAGS})

target_sources(litness_tests PRIVATE commands_test.cpp file_test.cpp recording_test.cpp)
target_compile_definitions(litness_tests PRIVATE
    LITNESS_CAPTURE_SUBJECT="$<TARGET_FILE:capture_subject>"
    LITNESS_OPENGL_PROGRAM="$<TARGET_FILE:opengl_program>")
add_dependencies(litness_tests capture_subject litness_capture opengl_program)
