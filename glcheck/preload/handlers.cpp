// Says what each kind of call means for the recording. Every handler also hands its call on to the
// driver, which goes on drawing as it would without us.

#include "glcheck/preload/session.h"

namespace glcheck::preload {
namespace {

thread_local bool isBetweenBeginAndEnd = false;

void record(const std::function<void(Recorder&)>& work) {
    Session::instance().record(work);
}

// A draw that goes into a display list is not made now.
bool isCompilingList() {
    return integerOf(GL_LIST_INDEX) != 0 && integerOf(GL_LIST_MODE) == GL_COMPILE;
}

GLuint boundTextureOf(GLenum target) {
    const std::optional<raster::TextureKind> kind = kindOfTarget(target);
    return kind ? integerOf(bindingOf(*kind)) : 0;
}

// A function with "Named" in its name takes a framebuffer in place of the bound one.
void bindIfNamed(const Call& call, int argument, GLenum target,
                 std::optional<TemporaryBinding>& binding) {
    if (call.nameHas("Named")) {
        binding.emplace(glBindFramebuffer, target,
                        target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING
                                                      : GL_DRAW_FRAMEBUFFER_BINDING,
                        call.unsignedAt(argument));
    }
}

ClearRequest requestOfClear(GLbitfield buffers) {
    ClearRequest request;
    if ((buffers & GL_COLOR_BUFFER_BIT) != 0) {
        request.color = std::bit_cast<glm::vec4>(ask<float, 4>(glGetFloatv, GL_COLOR_CLEAR_VALUE));
    }
    if ((buffers & GL_DEPTH_BUFFER_BIT) != 0) {
        request.depth = floatOf(GL_DEPTH_CLEAR_VALUE);
    }
    if ((buffers & GL_STENCIL_BUFFER_BIT) != 0) {
        request.stencil = integerOf(GL_STENCIL_CLEAR_VALUE);
    }
    return request;
}

ClearRequest requestOfClearBuffer(const Call& call) {
    const int first = call.nameHas("Named") ? 1 : 0;
    const auto valueAt = [&](int i) -> double {
        return call.name.ends_with("fv") ? double{call.pointerAt<const GLfloat>(first + 2)[i]}
               : call.name.ends_with("uiv")
                   ? static_cast<double>(call.pointerAt<const GLuint>(first + 2)[i])
                   : static_cast<double>(call.pointerAt<const GLint>(first + 2)[i]);
    };
    const GLenum buffer = call.unsignedAt(first);
    if (call.name.ends_with("fi")) {
        return {.depth = std::clamp(call.firstFloat(), 0.0f, 1.0f),
                .stencil = call.intAt(first + 2)};
    }
    return buffer == GL_COLOR
               ? ClearRequest{glm::dvec4(valueAt(0), valueAt(1), valueAt(2), valueAt(3)),
                              call.intAt(first + 1)}
           : buffer == GL_DEPTH ? ClearRequest{.depth = std::clamp(valueAt(0), 0.0, 1.0)}
                                : ClearRequest{.stencil = static_cast<std::int64_t>(valueAt(0))};
}

}  // namespace

Word onCreateContext(const Call& call) {
    const Word context = call.forward();
    noteNewContext(context, call.words[call.nameHas("NewContext") ? 3 : 2]);
    return context;
}

// The open pass is read back first, while its own context is still current.
Word onMakeCurrent(const Call& call) {
    CurrentContext& current = currentContext();
    const bool hasOneWindow = call.name == "glXMakeCurrent";
    const CurrentContext wanted{call.words[hasOneWindow ? 2 : 3], call.words[1],
                                call.words[hasOneWindow ? 1 : 2], call.name.starts_with("egl")};
    if (wanted != current && current.context != 0) {
        record([](Recorder& recorder) { recorder.closePass(); });
    }
    const Word succeeded = call.forward();
    if (static_cast<unsigned>(succeeded) != 0 && std::exchange(current, wanted) != wanted &&
        wanted.context != 0) {
        Session::instance().noteContext();
    }
    return succeeded;
}

Word onSwap(const Call& call) {
    Session::instance().endFrame(/*isSwap=*/true);
    return call.forward();
}

Word onReadPixels(const Call& call) {
    Session::instance().endFrame(/*isSwap=*/false);
    return call.forward();
}

Word onGetError(const Call& call) {
    const GLenum saved = Session::takeError();
    return saved != GL_NO_ERROR ? saved : call.forward();
}

// A program binary has no text, so programs are told that the driver has no format for one.
Word onGetInteger(const Call& call) {
    call.forward();
    if (call.unsignedAt(0) == GL_NUM_PROGRAM_BINARY_FORMATS) {
        *call.pointerAt<GLint>(1) = 0;
    }
    return 0;
}

Word onLink(const Call& call) {
    call.forward();
    noteLink(call.unsignedAt(0));
    return 0;
}

Word onFindUniform(const Call& call) {
    const Word location = call.forward();
    if (const char* name = call.pointerAt<const char>(call.nameHas("Resource") ? 2 : 1)) {
        noteUniformLookup(call.unsignedAt(0), name, static_cast<GLint>(location) >= 0);
    }
    return location;
}

Word onBindOutput(const Call& call) {
    const bool hasIndex = call.nameHas("Indexed");
    if (const char* name = call.pointerAt<const char>(hasIndex ? 3 : 2)) {
        noteOutputBinding(call.unsignedAt(0), name, call.unsignedAt(1),
                          hasIndex ? call.unsignedAt(2) : 0);
    }
    return call.forward();
}

Word onDebugGroup(const Call& call) {
    static thread_local std::vector<std::string> groups;
    if (const char* text = call.pointerAt<const char>(3); call.nameHas("Push") && text != nullptr) {
        groups.push_back(call.intAt(2) < 0 ? std::string(text) : std::string(text, call.intAt(2)));
    } else if (!groups.empty()) {
        groups.pop_back();
    }
    record([](Recorder& recorder) { recorder.setLabel(groups.empty() ? "" : groups.back()); });
    return call.forward();
}

Word onDraw(const Call& call) {
    Session::instance().countDraw();
    std::size_t added = 0;
    record([&](Recorder& recorder) {
        added = isCompilingList() ? 0 : recorder.addDraws(call.name, rangesOf(call));
    });
    call.forward();
    if (Session::instance().hasFailed()) {
        record([&](Recorder& recorder) { recorder.takeBackDraws(added); });
    }
    return 0;
}

Word onOtherDraw(const Call& call) {
    Session::instance().countDraw();
    // Between glBegin and glEnd we may ask nothing, and a program may call a display list there.
    if (!call.nameHas("CallList") || !isBetweenBeginAndEnd) {
        record([&](Recorder& recorder) {
            if (!isCompilingList()) {
                recorder.addUnsupportedDraw(
                    call.name, call.nameHas("Indirect") || call.nameHas("Feedback")
                                   ? "takes its vertices from a buffer that the GPU has filled"
                                   : "is fixed-function drawing");
            }
        });
    }
    isBetweenBeginAndEnd = isBetweenBeginAndEnd || call.name == "glBegin";
    return call.forward();
}

Word onEnd(const Call& call) {
    isBetweenBeginAndEnd = false;
    return call.forward();
}

Word onCompute(const Call& call) {
    record([](Recorder& recorder) { recorder.addCompute(); });
    return call.forward();
}

Word onClear(const Call& call) {
    record([&](Recorder& recorder) {
        std::optional<TemporaryBinding> binding;
        bindIfNamed(call, 0, GL_DRAW_FRAMEBUFFER, binding);
        recorder.addClear(call.name, call.name == "glClear" ? requestOfClear(call.unsignedAt(0))
                                                            : requestOfClearBuffer(call));
    });
    return call.forward();
}

Word onBlit(const Call& call) {
    const auto at = [&](int index) { return call.intAt(index + (call.nameHas("Named") ? 2 : 0)); };
    const auto rectAt = [&](int index) {
        return raster::PixelRect{at(index), at(index + 1), at(index + 2) - at(index),
                                 at(index + 3) - at(index + 1)};
    };
    record([&](Recorder& recorder) {
        std::optional<TemporaryBinding> from, to;
        bindIfNamed(call, 0, GL_READ_FRAMEBUFFER, from);
        bindIfNamed(call, 1, GL_DRAW_FRAMEBUFFER, to);
        recorder.startBlit({{},
                            rectAt(0),
                            rectAt(4),
                            at(9) == GL_LINEAR ? raster::Filter::Linear : raster::Filter::Nearest,
                            (at(8) & GL_DEPTH_BUFFER_BIT) != 0,
                            (at(8) & GL_STENCIL_BUFFER_BIT) != 0},
                           (at(8) & GL_COLOR_BUFFER_BIT) != 0);
    });
    call.forward();
    const bool hasFailed = Session::instance().hasFailed();
    record([&](Recorder& recorder) { recorder.finishBlit(hasFailed); });
    return 0;
}

Word onGenerateMipmap(const Call& call) {
    record([](Recorder& recorder) { recorder.closePass(); });
    call.forward();
    record([&](Recorder& recorder) {
        recorder.addMipLevels(call.nameHas("Texture") ? call.unsignedAt(0)
                                                      : boundTextureOf(call.unsignedAt(0)));
    });
    return 0;
}

Word onBoundTextureChanged(const Call& call) {
    record([&](Recorder& recorder) {
        recorder.noteChange({GL_TEXTURE, boundTextureOf(call.unsignedAt(0))});
    });
    return call.forward();
}

Word onNamedTextureChanged(const Call& call) {
    record([&](Recorder& recorder) { recorder.noteChange({GL_TEXTURE, call.unsignedAt(0)}); });
    return call.forward();
}

Word onCopyImage(const Call& call) {
    const GLenum type = call.unsignedAt(7) == GL_RENDERBUFFER ? GL_RENDERBUFFER : GL_TEXTURE;
    record([&](Recorder& recorder) { recorder.noteChange({type, call.unsignedAt(6)}); });
    return call.forward();
}

Word onRenderbufferChanged(const Call& call) {
    record([&](Recorder& recorder) {
        recorder.noteChange(
            {GL_RENDERBUFFER, call.nameHas("Named")
                                  ? call.unsignedAt(0)
                                  : static_cast<GLuint>(integerOf(GL_RENDERBUFFER_BINDING))});
    });
    return call.forward();
}

Word onDelete(const Call& call) {
    const GLenum type = call.nameHas("Textures") ? GL_TEXTURE : GL_RENDERBUFFER;
    record([&](Recorder& recorder) {
        for (int i = 0; i < call.intAt(0); ++i) {
            recorder.noteChange({type, call.pointerAt<const GLuint>(1)[i]});
        }
    });
    return call.forward();
}

}  // namespace glcheck::preload
