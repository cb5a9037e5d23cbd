// Runs one command, and turns its errors into a message and an exit status.

#include <cstdio>
#include <cstdlib>

#include "apps/litness/arguments.h"
#include "apps/litness/commands/outputs.h"
#include "apps/litness/common/driver_threads.h"
#include "apps/litness/common/error_message.h"
#include "apps/litness/common/hidden_window.h"
#include "glcheck/gl/renderer.h"
#include "raster/base/system.h"
#include "raster/io/common/files.h"

namespace litness {
namespace {

ExitStatus run(const Arguments& arguments) {
    const std::string& command = arguments.command;
    Options options = arguments.options;
    if (options.threads > 0) {
        limitDriverThreads(options.threads);  // No other thread is running yet.
    }
    glcheck::GlRenderer::setDefaultDevice(arguments.device);
    glcheck::openFallbackContext = openContextInHiddenWindow;
    if (command == "capture") {
        return capture(arguments.capture);
    }
    if (!arguments.capture.program.empty() && command != "diff") {
        options.captured = captureFrame(arguments.capture, /*needsProfile=*/false);
    }
    if (command == "view") {
        return view(arguments.input, options, arguments.render.show, arguments.scale);
    }
    // `view` does without this, because SDL turns an interrupt into a request to close the window.
    raster::finishWritingBeforeInterrupts();
    if (command == "render") {
        return render(arguments.input, options, arguments.render);
    }
    if (command == "explain") {
        return explain(arguments.input, options, arguments.explain);
    }
    if (command == "init") {
        return init(arguments.input, arguments.secondInput);
    }
    if (command == "shader") {
        return printShader(arguments.material);
    }
    if (command == "diff") {
        return diff(arguments.inputs, options, arguments.diff, arguments.capture);
    }
    if (command == "probe") {
        return probe(options, arguments.probe);
    }
    if (command == "compare") {
        return compare(arguments.input, arguments.secondInput, options, arguments.tolerances,
                       arguments.folder);
    }
    if (command == "export") {
        return exportScene(arguments.input, options, arguments.folder);
    }
    if (command == "inspect") {
        return inspect(arguments.input, options);
    }
    return bench(arguments.inputs, options, arguments.bench);
}

ExitStatus parseAndRun(int argc, char** argv) {
    const std::variant<Arguments, ExitStatus> parsed = parseArguments(argc, argv);
    const Arguments* arguments = std::get_if<Arguments>(&parsed);
    const ExitStatus status = arguments != nullptr ? run(*arguments) : std::get<ExitStatus>(parsed);
    flushStandardOutput();
    return status;
}

int report(const char* message, ExitStatus status) {
    std::fprintf(stderr, "litness: %s\n", message);
    return status;
}

int runAndReport(int argc, char** argv) {
    try {
        return parseAndRun(argc, argv);
    } catch (const glcheck::Unavailable& error) {
        return report(error.what(), NoOpenGl);
    } catch (const std::exception& error) {
        return report(messageOf(error), BadInput);
    }
}

}  // namespace
}  // namespace litness

int main(int argc, char** argv) {
    raster::surviveFileSizeLimit();

    // When OpenMP cannot start a thread, it calls exit(1). But our status 1 means that two images
    // differ, so we catch any exit before the command has finished, and change its status.
    static bool hasFinished = false;
    std::atexit([] {
        if (!hasFinished) {
            std::_Exit(litness::report("cannot go on; try fewer --threads", litness::BadInput));
        }
    });
    const int status = litness::runAndReport(argc, argv);
    hasFinished = true;
    return status;
}
