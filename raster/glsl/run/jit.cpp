// Has LLVM compile the text from llvm_text.cpp. It uses LLVM's C interface, whose headers are small
// and which changes little between versions.
#include "raster/glsl/run/jit.h"

#include <fmt/core.h>

#include <bit>
#include <deque>
#include <mutex>
#include <stdexcept>

#include "raster/glsl/run/llvm_library.h"
#include "raster/glsl/run/llvm_text.h"

namespace raster::glsl {
namespace {

[[noreturn]] void llvmFailed(char* message, void (*dispose)(char*)) {
    const std::unique_ptr<char, void (*)(char*)> owned(message, dispose);
    throw std::runtime_error(fmt::format("LLVM could not compile the shader: {}", message));
}

void check(LLVMErrorRef error) {
    if (error != nullptr) {
        llvmFailed(RASTER_LLVM(LLVMGetErrorMessage)(error), RASTER_LLVM(LLVMDisposeErrorMessage));
    }
}

LLVMOrcThreadSafeModuleRef moduleOf(const std::string& text) {
#if LLVM_VERSION_MAJOR >= 21
    LLVMContextRef context = RASTER_LLVM(LLVMContextCreate)();
    LLVMOrcThreadSafeContextRef shared =
        RASTER_LLVM(LLVMOrcCreateNewThreadSafeContextFromLLVMContext)(context);
#else
    LLVMOrcThreadSafeContextRef shared = RASTER_LLVM(LLVMOrcCreateNewThreadSafeContext)();
    LLVMContextRef context = RASTER_LLVM(LLVMOrcThreadSafeContextGetContext)(shared);
#endif
    const std::shared_ptr<void> owner(shared, RASTER_LLVM(LLVMOrcDisposeThreadSafeContext));
    LLVMMemoryBufferRef buffer =
        RASTER_LLVM(LLVMCreateMemoryBufferWithMemoryRange)(text.c_str(), text.size(), "shader", 1);
    LLVMModuleRef module = nullptr;
    char* message = nullptr;
    if (RASTER_LLVM(LLVMParseIRInContext)(context, buffer, &module, &message) != 0) {
        llvmFailed(message, RASTER_LLVM(LLVMDisposeMessage));
    }
    // The Builder has already folded constants and shared subexpressions. The only LLVM pass needed
    // is the one that puts Variables in registers.
    LLVMPassBuilderOptionsRef options = RASTER_LLVM(LLVMCreatePassBuilderOptions)();
    LLVMErrorRef error = RASTER_LLVM(LLVMRunPasses)(module, "mem2reg", nullptr, options);
    RASTER_LLVM(LLVMDisposePassBuilderOptions)(options);
    check(error);
    return RASTER_LLVM(LLVMOrcCreateNewThreadSafeModule)(module, shared);
}

// Owns the machine code of some functions, which LLVM compiles from their text.
class Functions {
public:
    explicit Functions(const std::string& text) {
        static std::once_flag started;
        std::call_once(started, [] {
            RASTER_LLVM(LLVM_NATIVE_TARGETINFO)();
            RASTER_LLVM(LLVM_NATIVE_TARGET)();
            RASTER_LLVM(LLVM_NATIVE_TARGETMC)();
            RASTER_LLVM(LLVM_NATIVE_ASMPRINTER)();
        });
        LLVMOrcLLJITRef jit = nullptr;
        check(RASTER_LLVM(LLVMOrcCreateLLJIT)(&jit, nullptr));
        jit_.reset(jit, [](LLVMOrcLLJITRef ended) {
            RASTER_LLVM(LLVMConsumeError)(RASTER_LLVM(LLVMOrcDisposeLLJIT)(ended));
        });
        check(RASTER_LLVM(LLVMOrcLLJITAddLLVMIRModule)(
            jit, RASTER_LLVM(LLVMOrcLLJITGetMainJITDylib)(jit), moduleOf(text)));
    }

    using Function = void (*)(const detail::Packet&);

    Function named(const char* name) const {
        LLVMOrcExecutorAddress address = 0;
        check(RASTER_LLVM(LLVMOrcLLJITLookup)(jit_.get(), &address, name));
        return std::bit_cast<Function>(address);
    }

private:
    std::shared_ptr<LLVMOrcOpaqueLLJIT> jit_;
};

// A stage in which each lane counts its own loop iterations. Few shaders ever come near their
// budget, so this is compiled only when it is first run.
struct ExactStage {
    const Code* code;
    InstructionSet set;
    std::once_flag compiled{};
    std::optional<Functions> functions{};
    Functions::Function function = nullptr;

    static void run(void* context, const detail::Packet& packet) {
        auto& stage = *static_cast<ExactStage*>(context);
        std::call_once(stage.compiled, [&] {
            stage.function =
                stage.functions.emplace(llvmTextOf(*stage.code, "exact", stage.set, Retry()))
                    .named("exact");
        });
        stage.function(packet);
    }
};

struct CompiledProgram {
    std::deque<ExactStage> exactStages;
    std::optional<Functions> functions;
};

}  // namespace

bool hasJit() {
    return true;
}

std::optional<MachineCode> compile(const Code& vertex, const Code* geometry, const Code& fragment,
                                   InstructionSet set) {
    if (set == InstructionSet::Portable) {
        return std::nullopt;
    }
    const auto program = std::make_shared<CompiledProgram>();
    std::string text;
    for (const auto& [code, name] :
         {std::pair(&vertex, "vertex"), {&fragment, "fragment"}, {geometry, "geometry"}}) {
        if (code != nullptr) {
            ExactStage& exact = program->exactStages.emplace_back();
            exact.code = code;
            exact.set = set;
            text += llvmTextOf(*code, name, set, {ExactStage::run, &exact});
        }
    }
    const Functions& functions = program->functions.emplace(text);
    return MachineCode{{functions.named("vertex"), functions.named("fragment"),
                        geometry != nullptr ? functions.named("geometry") : nullptr},
                       program};
}

}  // namespace raster::glsl
