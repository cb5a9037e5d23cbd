// Compiles a program's shaders, and links them by matching their variables' names. Each stage takes
// this path:
//
//   text ─ front/ ─► SPIR-V ─ lower/ ─► Code (ir/) ─ run/ ─► interpreted, or compiled by LLVM
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "raster/error.h"
#include "raster/glsl/front/source.h"
#include "raster/glsl/ir/code.h"
#include "raster/glsl/lower/uniforms.h"
#include "raster/glsl/lower/varyings.h"
#include "raster/glsl/names.h"
#include "raster/glsl/shader.h"

namespace raster::glsl {

class Listener;
class Module;

struct Linked {
    GlslFile vertexFile, geometryFile, fragmentFile;
    Bind bind;
    bool fillsScreen = false;

    UniformLayout uniforms;
    // The mesh's standard attributes that the vertex shader reads, by the names of its inputs.
    std::map<std::string, AttributeName> attributes;
    VertexStage vertex;
    std::optional<GeometryStage> geometry;
    FragmentStage fragment;

    // The fragment shader's outputs, and the colours that it writes through them, by location.
    struct Color {
        std::string writtenName;
        FormatInfo::Number type;
        bool isLaterElement;  // It is an element of an array, but not the first.
        int channels;         // as it is declared
    };
    std::vector<ColorOutput> colorOutputs;
    std::map<int, Color> colors;
    bool hasSecondColor = false;

    Glsl forDriver;
    // Each stage's SPIR-V is kept, so that lowered() can lower it again.
    std::shared_ptr<const Module> vertexModule, geometryModule, fragmentModule;

    // These are the parts of notDrawnWith(): a message for each varying or position that nothing
    // writes, one for each input that needs an attribute of its name, and one for a missing colour.
    std::vector<std::string> notDrawn;
    std::map<std::string, std::string> unfedInputs;
    std::string noColorMessage;

    // Returns a message for everything that is missing or ignored in a draw with this many colour
    // targets, and with the attributes that `hasAttribute` accepts.
    std::vector<std::string> notDrawnWith(
        int colorTargets, const std::function<bool(const std::string& name)>& hasAttribute) const;

    const GlslFile& fileOf(Stage stage) const;
    const Code& codeOf(Stage stage) const;
    // Returns the stage that gives the rasterizer its vertices.
    const Module& lastModule() const { return geometryModule ? *geometryModule : *vertexModule; }
    bool reads(AttributeName attribute) const;
    Error endlessLoopError(Stage stage, int line) const;
    std::string messageAboutColor(int target, std::string_view problem) const;
};

// Throws Error if a shader is invalid, or if they do not fit together.
Linked link(const GlslSources& sources, const Warn& warn);

// Lowers the program again, with the code that the listeners add. Any listener may be null. Throws
// Error if the result is too large.
Linked lowered(Linked linked, Listener* vertex, Listener* fragment, Listener* geometry = nullptr);

}  // namespace raster::glsl
