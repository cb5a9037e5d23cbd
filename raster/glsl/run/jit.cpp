// Has LLVM compile the text from llvm_text.cpp. It uses LLVM's C interface, whose headers are small
// and which changes little between versions.
#include "raster/glsl/run/jit.h"

#include <fmt/core.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>

#include <bit>
#include <mutex>
#include <stdexcept>

#include "raster/glsl/run/llvm_text.h"

namespace raster::glsl {
namespace {

[[noreturn]] void llvmFailed(char* message, void (*dispose)(char*)) {
    const std::unique_ptr<char, void (*)(char*)> owned(message, dispose);
    throw std::runtime_error(fmt::format("LLVM could not compile the shader: {}", message));
}

void check(LLVMErrorRef error) {
    if (error != nullptr) {
        llvmFailed(LLVMGetErrorMessage(error), LLVMDisposeErrorMessage);
    }
}

LLVMOrcThreadSafeModuleRef moduleOf(const std::string& text) {
#if LLVM_VERSION_MAJOR >= 21
    LLVMContextRef context = LLVMContextCreate();
    LLVMOrcThreadSafeContextRef shared = LLVMOrcCreateNewThreadSafeContextFromLLVMContext(context);
#else
    LLVMOrcThreadSafeContextRef shared = LLVMOrcCreateNewThreadSafeContext();
    LLVMContextRef context = LLVMOrcThreadSafeContextGetContext(shared);
#endif
    const std::shared_ptr<void> owner(shared, LLVMOrcDisposeThreadSafeContext);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(text.c_str(), text.size(), "shader", 1);
    LLVMModuleRef module = nullptr;
    char* message = nullptr;
    if (LLVMParseIRInContext(context, buffer, &module, &message) != 0) {
        llvmFailed(message, LLVMDisposeMessage);
    }
    // The Builder has already folded constants and shared subexpressions. The only LLVM pass needed
    // is the one that puts Variables in registers.
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, "mem2reg", nullptr, options);
    LLVMDisposePassBuilderOptions(options);
    check(error);
    return LLVMOrcCreateNewThreadSafeModule(module, shared);
}

}  // namespace

bool hasJit() {
    return true;
}

std::optional<MachineCode> compile(const Code& vertex, const Code* geometry, const Code& fragment,
                                   InstructionSet set) {
    if (set == InstructionSet::Portable) {
        return std::nullopt;
    }
    static std::once_flag started;
    std::call_once(started, [] {
        LLVMInitializeNativeTarget();
        LLVMInitializeNativeAsmPrinter();
    });
    LLVMOrcLLJITRef jit = nullptr;
    check(LLVMOrcCreateLLJIT(&jit, nullptr));
    const std::shared_ptr<void> owner(
        jit, [](LLVMOrcLLJITRef ended) { LLVMConsumeError(LLVMOrcDisposeLLJIT(ended)); });

    const std::string text = llvmTextOf(vertex, "vertex", set) +
                             llvmTextOf(fragment, "fragment", set) +
                             (geometry != nullptr ? llvmTextOf(*geometry, "geometry", set) : "");
    check(LLVMOrcLLJITAddLLVMIRModule(jit, LLVMOrcLLJITGetMainJITDylib(jit), moduleOf(text)));
    const auto stageNamed = [&](const char* name) {
        LLVMOrcExecutorAddress address = 0;
        check(LLVMOrcLLJITLookup(jit, &address, name));
        return std::bit_cast<void (*)(const detail::Packet&)>(address);
    };
    return MachineCode{{stageNamed("vertex"), stageNamed("fragment"),
                        geometry != nullptr ? stageNamed("geometry") : nullptr},
                       owner};
}

}  // namespace raster::glsl
