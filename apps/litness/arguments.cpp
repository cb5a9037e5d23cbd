// Parses the command line, and checks what the declarations in command_line.cpp cannot express.

#include "apps/litness/arguments.h"

#include <fmt/format.h>

#include "apps/litness/bench/workloads.h"
#include "apps/litness/command_line.h"
#include "apps/litness/commands/diff_reports.h"
#include "apps/litness/commands/run_summary.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/io/scene/scene_models.h"

namespace litness {
namespace {

// Takes a program and its arguments off the end of the command line. What follows "--" can also be
// an ordinary INPUT: a shape, a workload, or a file with an extension that cannot be run.
std::vector<std::string> takeProgram(int& argc, char** argv) {
    char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
    if (argv + argc - dashes < 2 ||
        std::ranges::count(commandsThatCapture, std::string_view(argv[1])) == 0) {
        return {};
    }
    const std::filesystem::path first = dashes[1];
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(first, ignored);
    const bool canRun =
        (status.permissions() & std::filesystem::perms::owner_exec) != std::filesystem::perms::none;
    const bool isInput = raster::isShapeName(dashes[1]) || !setOf(dashes[1]).empty() ||
                         (exists(status) && first.has_extension() && !canRun);
    if (isInput && std::string_view(argv[1]) != "capture") {
        return {};
    }
    std::vector<std::string> program(dashes + 1, argv + argc);
    argc = static_cast<int>(dashes - argv);
    return program;
}

// Throws CLI::ValidationError.
void checkInputOrProgram(const CLI::App& command, Arguments& arguments) {
    const std::vector<std::string>& program = arguments.capture.program;
    const CLI::Option* input = command.get_option_no_throw("INPUT");
    const bool hasInput = input != nullptr && input->count() > 0;
    if (!program.empty()) {
        if (hasInput) {
            throw CLI::ValidationError(
                "give either an INPUT or a program after \"--\", and not both");
        }
        arguments.inputs = {arguments.input = program[0]};
        return;
    }
    const std::string& name = command.get_name();
    if (name == "capture" || (!hasInput && (name == "diff" || name == "explain"))) {
        throw CLI::RequiredError(name == "capture" ? "A program after \"--\"" : "INPUT");
    }
    for (const char* flag : {"--frame", "--after", "--on-key", "--timeout"}) {
        if (const CLI::Option* option = command.get_option_no_throw(flag);
            option != nullptr && option->count() > 0) {
            throw CLI::ValidationError(flag, "it needs a program after \"--\"");
        }
    }
}

raster::Size sizeIn(const std::string& size) {
    const std::string lower = raster::lowerCase(size);
    std::string_view rest = lower;
    const int width = raster::numberIn<int>(raster::takeUntil(rest, 'x')).value_or(0);
    const int height = raster::numberIn<int>(rest).value_or(0);
    if (!raster::Size{width, height}.isDrawable()) {
        throw raster::Error(
            fmt::format("--size {}: give a width and a height from 1 to {}, as in 1280x720", size,
                        raster::maxImageSide));
    }
    return {width, height};
}

// A mistyped `diff` or `compare` counts as a failed run, so that the last run's results cannot pass
// for this one's. No folder is made unless the user named it.
void recordUsageError(const CLI::App& app, const std::string& message) {
    const Arguments defaults;
    for (const CLI::App* command : app.get_subcommands()) {
        const bool isDiff = command->get_name() == "diff";
        if (!isDiff && command->get_name() != "compare") {
            continue;
        }
        // After an error the flags' variables may not have been filled.
        const std::vector<std::string>& given = command->get_option("--out")->results();
        const std::string& folder = !given.empty() ? given.back()
                                    : isDiff       ? defaults.diff.folder
                                                   : defaults.folder;
        if (std::error_code ignored; given.empty() && !std::filesystem::exists(folder, ignored)) {
            continue;
        }
        try {
            RunSummary summary(command->get_name(), folder, {"the command line"});
            summary.stop(message);
            if (isDiff) {
                removeOldReportPages(folder, summary.linksOfLastRun());
            }
        } catch (const raster::Error& error) {
            printWarning(error.what());
        }
    }
}

}  // namespace

std::variant<Arguments, ExitStatus> parseArguments(int argc, char** argv) {
    CLI::App app("Litness: a GPU that you can read, question and race.", "litness");
    app.set_version_flag("--version", "litness " LITNESS_VERSION);
    app.require_subcommand(0, 1);
    Arguments arguments;
    addCommands(app, arguments);
    arguments.capture.program = takeProgram(argc, argv);
    try {
        app.parse(argc, argv);
        for (const CLI::App* command : app.get_subcommands()) {
            checkInputOrProgram(*command, arguments);
        }
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() != 0 && app.get_subcommands().empty()) {
            fmt::print(stderr, "litness: {}\n\n{}", error.what(), app.help());
            return BadInput;
        }
        if (app.exit(error) == 0) {
            return Success;
        }
        recordUsageError(app, error.what());
        return BadInput;
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return BadInput;
    }
    arguments.command = app.get_subcommands().front()->get_name();
    if (!arguments.size.empty()) {
        try {
            const auto [width, height] = sizeIn(arguments.size);
            arguments.options.settings.push_back(fmt::format("image.size={},{}", width, height));
        } catch (const raster::Error& error) {
            recordUsageError(app, error.what());
            throw;
        }
    }
    std::ranges::transform(arguments.sizes, std::back_inserter(arguments.bench.sizes), sizeIn);
    return arguments;
}

}  // namespace litness
