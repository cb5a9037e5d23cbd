# Sets up `cpack` to make one Debian package that holds everything that install.cmake installs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Litness authors <litness@example.invalid>")
set(CPACK_PACKAGE_DESCRIPTION [[
Litness runs the vertex and fragment pipeline on the CPU, explains any pixel,
and says why an image differs from OpenGL's. This package holds the program,
its examples, and the C++ libraries with their CMake package.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_copyright.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)

# dpkg-shlibdeps finds the shared libraries that the program depends on. The packages listed here
# are those that find_package(litness) needs. They include the programs of glslang and SPIRV-Tools,
# whose CMake packages fail without them.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(development_packages
    glslang-dev glslang-tools libdraco-dev libfmt-dev libglm-dev libhwy-dev
    libjpeg-dev libmeshoptimizer-dev libpng-dev libtomlplusplus-dev libutf8proc-dev libzip-dev
    spirv-tools)
if(assimp_FOUND)
    list(APPEND development_packages libassimp-dev)
endif()
if(LITNESS_GL)
    list(APPEND development_packages libepoxy-dev)
    # The driver is opened at run time, and only the comparisons with OpenGL need it.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libegl-mesa0, libgl1-mesa-dri, libopengl0")
endif()
# LLVM is opened at run time, so dpkg-shlibdeps does not see it.
if(llvm_library)
    execute_process(COMMAND dpkg-query --search ${llvm_library} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" llvm_package "${owner}")
    list(APPEND development_packages ${llvm_package})
endif()
list(JOIN development_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libgmock-dev")

include(CPack)
