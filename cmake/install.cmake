# What `cmake --install` copies: the program with its examples, and the libraries as a CMake package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# These are the public headers, which docs/library.md describes.
set(headers
    glcheck/check.h
    glcheck/diff/diff.h
    glcheck/diff/plain.h
    glcheck/gl/renderer.h
    glcheck/matchers.h
    glcheck/precision.h
    glcheck/probe.h
    glcheck/profile.h
    raster/cpp_shader.h
    raster/error.h
    raster/fast/renderer.h
    raster/frame.h
    raster/glsl/shader.h
    raster/image.h
    raster/instruction_set.h
    raster/io/image_file.h
    raster/io/load.h
    raster/io/png.h
    raster/mesh.h
    raster/program.h
    raster/reference/renderer.h
    raster/renderer.h
    raster/scene/shapes.h
    raster/shaders/copy_passes.h
    raster/shaders/lambert.h
    raster/texture/texture.h
    raster/warn.h)

# We install each of them, and also every header of ours that they include.
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/litness)
set(installed_headers "")
while(headers)
    list(POP_FRONT headers header)
    if(NOT header IN_LIST installed_headers)
        list(APPEND installed_headers ${header})
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${header} DESTINATION ${header_dir}/${folder})
        file(STRINGS ${header} included REGEX "^#include \"")
        list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
        list(APPEND headers ${included})
    endif()
endwhile()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${installed_headers})

foreach(library raster raster_io glcheck)
    set_target_properties(litness_${library} PROPERTIES EXPORT_NAME ${library})
    install(TARGETS litness_${library} EXPORT litness-targets INCLUDES DESTINATION ${header_dir})
endforeach()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/litness)
install(EXPORT litness-targets NAMESPACE litness:: DESTINATION ${package_dir})
configure_file(cmake/litness-config.cmake.in cmake/litness-config.cmake @ONLY)
write_basic_package_version_file(cmake/litness-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
    ${PROJECT_BINARY_DIR}/cmake/litness-config.cmake
    ${PROJECT_BINARY_DIR}/cmake/litness-config-version.cmake
    DESTINATION ${package_dir})

install(FILES LICENSE cmake/NOTICE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/litness)

if(LITNESS_PROGRAM)
    # Libraries from outside the system's folders, such as Conda's, are found where they were linked.
    set_target_properties(litness PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS litness)
    if(TARGET litness_capture)
        install(TARGETS litness_capture DESTINATION ${CMAKE_INSTALL_LIBDIR}/litness)
    endif()
    install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/litness
        PATTERN CMakeLists.txt EXCLUDE)
endif()
