# Looks for LLVM 19 or later, and sets LITNESS_LLVM_INCLUDE_DIR and llvm_library. LLVM's own CMake
# package accepts only one exact version, and llvm-config cannot answer for another processor.

function(litness_check_llvm_version is_valid include_dir)
    file(STRINGS ${include_dir}/llvm/Config/llvm-config.h line REGEX "define LLVM_VERSION_MAJOR")
    string(REGEX MATCH "[0-9]+" major "${line}")
    if(major LESS 19)
        set(${is_valid} FALSE PARENT_SCOPE)
    endif()
endfunction()

# Debian, Ubuntu, Fedora and Homebrew keep each version in a folder of its own.
set(llvm_folders opt/llvm/include)
foreach(major RANGE 19 40)
    list(APPEND llvm_folders
        lib/llvm-${major}/include lib64/llvm${major}/include opt/llvm@${major}/include)
endforeach()
find_path(LITNESS_LLVM_INCLUDE_DIR llvm/Config/llvm-config.h
    PATH_SUFFIXES ${llvm_folders} VALIDATOR litness_check_llvm_version)

unset(llvm_library)
if(LITNESS_LLVM_INCLUDE_DIR)
    cmake_path(GET LITNESS_LLVM_INCLUDE_DIR PARENT_PATH llvm_prefix)
    find_library(llvm_library LLVM PATHS ${llvm_prefix} PATH_SUFFIXES lib NO_DEFAULT_PATH NO_CACHE)
endif()
if(llvm_library)
    # We open the file that libLLVM.so points to. That link comes with LLVM's development package,
    # which a user of our installed libraries then does not need.
    file(REAL_PATH ${llvm_library} llvm_library)
else()
    message(NOTICE "LLVM 19 or later is missing, so GLSL shaders are interpreted, which is slower.")
endif()
