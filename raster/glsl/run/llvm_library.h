// LLVM is a library of over 100 MB, and loading it takes longer than drawing a simple picture. So
// it is not linked, but opened when the first shader is compiled.
#pragma once

#include <dlfcn.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>

#include <string>

#include "raster/error.h"

namespace raster::glsl {

inline void* llvmSymbol(const char* name) {
    static void* const library = dlopen(LITNESS_LLVM_LIBRARY, RTLD_LAZY);
    void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
    if (symbol == nullptr) {
        throw Error("cannot load " LITNESS_LLVM_LIBRARY
                    ", which compiles shaders; install it, or build Litness again");
    }
    return symbol;
}

}  // namespace raster::glsl

// RASTER_LLVM(LLVMContextCreate) is that function of LLVM's. The second macro lets the name itself
// be a macro.
#define RASTER_LLVM(function) RASTER_LLVM_NAMED(function)
#define RASTER_LLVM_NAMED(function) \
    reinterpret_cast<decltype(&(function))>(raster::glsl::llvmSymbol(#function))
