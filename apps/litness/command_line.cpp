#include "apps/litness/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/litness/bench/workloads.h"
#include "raster/base/text.h"
#include "raster/fast/renderer.h"
#include "raster/trace/story_text.h"
#include "raster/trace/views.h"

namespace litness {
namespace {

// This replaces CLI::Range, which lets NaN through.
CLI::Validator numberBetween(double least, double greatest) {
    const std::string range = fmt::format("from {} to {}", least, greatest);
    return {[=](const std::string& text) {
                const std::optional<double> number = raster::numberIn<double>(text);
                return number && *number >= least && *number <= greatest
                           ? std::string()
                           : fmt::format("{} is not a number {}", text, range);
            },
            range};
}

const char* const inputHelp =
    "A scene .toml, a GLSL .frag, a Shadertoy .json, a captured .litness, a model (OBJ, STL, PLY, "
    "glTF, GLB, 3DS), or sphere, cube, plane, "
    "triangle, cylinder or torus";

CLI::App& addCommandWithSettings(CLI::App& app, Arguments& arguments, const std::string& name,
                                 const std::string& description, const std::string& example) {
    CLI::App& command = *app.add_subcommand(name, description);
    command.footer(fmt::format("Example:\n  litness {} {}", name, example));
    command
        .add_option("--set", arguments.options.settings, "Overrides a scene key; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    return command;
}

CLI::App& addCommand(CLI::App& app, Arguments& arguments, const std::string& name,
                     const std::string& description, const std::string& example) {
    CLI::App& command = addCommandWithSettings(app, arguments, name, description, example);
    command.add_option("--size", arguments.size, "The image's size in pixels")->type_name("WxH");
    command.add_option("--threads", arguments.options.threads, "Default: one for each core")
        ->check(CLI::Range(1, raster::maxThreads));
    return command;
}

CLI::Option* addDevice(CLI::App& command, Arguments& arguments) {
    return command
        .add_option("--device", arguments.device,
                    "Of OpenGL, as `probe --list` numbers them. Default: 0")
        ->type_name("N")
        ->check(CLI::Range(0, 1023));
}

// Throws CLI::ValidationError.
glcheck::Limit limitIn(const std::string& text) {
    const std::string lower = raster::lowerCase(text);
    std::string_view rest = lower;
    const auto* const cause = std::ranges::find(glcheck::causeNames, raster::takeUntil(rest, '='));
    rest.remove_suffix(rest.ends_with('%') ? 1 : 0);
    const double percent = raster::numberIn<double>(rest).value_or(-1);
    const bool isCause = cause != glcheck::causeNames.begin() && cause != glcheck::causeNames.end();
    if (!isCause || !(percent >= 0) || percent > 100) {
        throw CLI::ValidationError(
            "--limit " + text,
            fmt::format("give one of {}, and a percentage from 0 to 100, as in sensitive=5",
                        fmt::join(std::span(glcheck::causeNames).subspan(1), ", ")));
    }
    return {static_cast<glcheck::Cause>(cause - glcheck::causeNames.begin()), percent};
}

void addDiff(CLI::App& app, Arguments& arguments) {
    CLI::App& diff =
        addCommand(app, arguments, "diff",
                   "Hold it to OpenGL, or to anyone's image, and say why pixels differ",
                   "model.obj --against mine.png");
    diff.add_option("INPUT", arguments.inputs, inputHelp);
    diff.add_option("--out", arguments.diff.folder,
                    "The folder for report.html and the pictures. Default: litness-diff")
        ->type_name("DIR");
    diff.add_option(
            "--against", arguments.diff.against,
            "A PNG, PPM, PGM, TGA, BMP or JPEG in place of OpenGL's image, or a folder with one "
            "named after each INPUT")
        ->type_name("IMAGE");
    diff.add_option(
            "--against-each", arguments.diff.againstEach,
            "Judges every image in a folder against one INPUT, and writes a table of the results")
        ->type_name("FOLDER")
        ->excludes("--against");
    diff.add_option(
            "--subpixel-bits", arguments.diff.subpixelBits,
            "Of the other renderer; 0 if it rounds vertices to pixels. Default: the driver's, or 8")
        ->check(CLI::Range(0, 32));
    diff.add_option("--depth-bits", arguments.diff.depthBits, "Of its depth buffer. Default: 24")
        ->check(CLI::Range(1, 64));
    diff.add_flag("--strict", arguments.diff.isStrict,
                  "Fails a match that proves little, as LITNESS_STRICT=1 does");
    diff.add_option(
            "--profile", arguments.diff.profile,
            "Holds the other image to what this file says of its renderer; `probe` writes one")
        ->type_name("FILE.toml");
    diff.add_option_function<std::vector<std::string>>(
            "--limit",
            [&arguments](const std::vector<std::string>& texts) {
                std::ranges::transform(texts, std::back_inserter(arguments.diff.limits), limitIn);
            },
            "Fails if more of the drawn pixels have that cause; may be repeated")
        ->type_name("CAUSE=PERCENT")
        ->allow_extra_args(false);
    addDevice(diff, arguments);
    diff.add_flag("--json", arguments.options.json, "Prints the result as JSON");
}

void addProbe(CLI::App& app, Arguments& arguments) {
    CLI::App& probe =
        *app.add_subcommand("probe", "Measure how the OpenGL driver rounds, filters and computes");
    probe.footer("Example:\n  litness probe -o my-gpu.toml");
    CLI::Option* output = probe
                              .add_option("-o,--output", arguments.probe.output,
                                          "The profile to write. Default: it is printed")
                              ->type_name("FILE.toml");
    CLI::Option* device = addDevice(probe, arguments);
    probe.add_flag("--list", arguments.probe.listsDevices, "Lists the devices")
        ->excludes(output)
        ->excludes(device);
    probe.add_flag("--json", arguments.options.json, "Prints the result as JSON");
}

void addBench(CLI::App& app, Arguments& arguments) {
    BenchOptions& wanted = arguments.bench;
    CLI::App& bench =
        addCommandWithSettings(app, arguments, "bench", "Time the CPU beside OpenGL",
                               "bunny mine.frag --threads 1,2,4 --save run.json --chart run.svg");
    bench.add_option(
        "INPUT", arguments.inputs,
        fmt::format("Workloads ({}), or what the other commands take. Default: every workload",
                    fmt::join(workloadNames(), ", ")));
    const auto addList = [&](const char* flag, auto& values, const char* type, const char* help) {
        return bench.add_option(flag, values, help)
            ->type_name(type)
            ->delimiter(',')
            ->allow_extra_args(false);
    };
    addList("--size", arguments.sizes, "WxH,...", "The image's sizes in pixels");
    addList("--threads", wanted.threadCounts, "N,...", "Default: one for each core")
        ->check(CLI::Range(1, raster::maxThreads));
    addList("--isa", wanted.instructionSets, "NAME,...",
            "avx512, avx2, neon, portable or all. Default: the CPU's best");
    bench.add_option("--seconds", wanted.seconds, "About how long to time each. Default: 2")
        ->check(numberBetween(0.0, 3600.0));
    bench.add_flag("--cpu-only", wanted.isCpuOnly,
                   "Leaves OpenGL out, and checks against the reference");
    bench.add_flag("--profile-lines", wanted.profilesLines,
                   "Lists the fragment shaders' lines by their share of the executed instructions");
    addDevice(bench, arguments);
    bench.add_option("--save", wanted.savePath, "Writes the result as JSON")
        ->type_name("FILE.json");

    const std::vector<CLI::Option*> ofARun =
        bench.get_options([&](CLI::Option* option) { return option != bench.get_help_ptr(); });
    CLI::Option* compare =
        bench.add_option("--compare", wanted.compared, "Compares two saved runs, the older first")
            ->type_name("FILE.json")
            ->expected(2);
    for (CLI::Option* option : ofARun) {
        compare->excludes(option);
    }
    bench
        .add_option("--fail-slower", wanted.failSlowerPercent,
                    "Exits 1 if a workload takes this much longer, beyond its spread")
        ->type_name("PERCENT")
        ->check(numberBetween(0.0, 1e6))
        ->needs(compare);
    bench.add_option("--chart", wanted.chartPath, "Draws the result")->type_name("FILE.svg");
    bench.add_flag("--json", arguments.options.json, "Prints the result as JSON");
}

void addCapture(CLI::App& app, Arguments& arguments) {
    CaptureOptions& wanted = arguments.capture;
    CLI::App& capture =
        *app.add_subcommand("capture", "Run an OpenGL program, and save one of its frames");
    capture.footer("Example:\n  litness capture -o bug.litness -- ./my_program --its-flag");
    capture.add_option("-o,--output", wanted.output, "The file to write")
        ->type_name("FILE.litness")
        ->required();
    capture.add_flag("--keep-running", wanted.keepsRunning,
                     "Lets the program go on, and waits for it to end");
    for (const char* name : commandsThatCapture) {
        CLI::App& command = *app.get_subcommand(name);
        const std::string group = "Capturing a program, which follows \"--\"";
        command
            .add_option("--frame", wanted.frame,
                        "Counted from 1. Default: the first that draws anything")
            ->type_name("N")
            ->check(CLI::Range(1, INT32_MAX))
            ->group(group);
        command.add_option("--after", wanted.afterSeconds, "Takes no frame that starts sooner")
            ->type_name("SECONDS")
            ->check(numberBetween(0.0, 1e6))
            ->group(group);
        command.add_flag("--on-key", wanted.waitsForKey, "Takes the frame after F12 is pressed")
            ->group(group);
        command
            .add_option("--timeout", wanted.timeoutSeconds,
                        "Gives up after this long with no progress. Default: 30")
            ->type_name("SECONDS")
            ->check(numberBetween(0.01, 1e6))
            ->group(group);
    }
}

}  // namespace

void addCommands(CLI::App& app, Arguments& arguments) {
    const auto addInput = [&](CLI::App& command) {
        return command.add_option("INPUT", arguments.input, inputHelp);
    };
    const auto addJson = [&](CLI::App& command) {
        command.add_flag("--json", arguments.options.json, "Prints the result as JSON");
    };

    const auto addShow = [&](CLI::App& command) {
        return command
            .add_option(
                "--show", arguments.render.show,
                fmt::format(
                    "In place of the picture: {}; or a shader's variable, as NAME or NAME:LINE",
                    fmt::join(raster::trace::viewNames, ", ")))
            ->type_name("NAME");
    };

    CLI::App& view =
        addCommand(app, arguments, "view", "Show it in a window; click a pixel for its story",
                   "torus --set object.normals=flat");
    addInput(view);
    addShow(view);
    addDevice(view, arguments);
    view.add_option("--scale", arguments.scale, "Of the text and the panels. Default: the screen's")
        ->check(numberBetween(0.5, 8.0));

    CLI::App& render = addCommand(app, arguments, "render", "Draw it into a PNG file",
                                  "torus -o torus.png --size 800x600");
    addInput(render)->required();
    render.add_option("-o,--output", arguments.render.output, "The PNG file to write")->required();
    CLI::Option* renderer =
        render.add_option("--renderer", arguments.render.renderer, "Default: fast")
            ->transform(CLI::IsMember({"fast", "reference", "gl"}, CLI::ignore_case));

    CLI::Option* frames =
        render
            .add_option(
                "--frames", arguments.render.film.frames,
                "Writes so many, as NAME_0000.png and on: a turntable, or a shader's animation")
            ->check(CLI::Range(1, 1'000'000));
    render
        .add_option("--fps", arguments.render.film.framesPerSecond,
                    "Frames for each second of a shader's time. Default: 30")
        ->check(numberBetween(0.001, 1e6))
        ->needs(frames);
    render
        .add_option(
            "--spin", arguments.render.film.spinDegrees,
            "Degrees to turn over all frames. Default: 360, or 0 if a shader reads the time")
        ->check(numberBetween(-1e6, 1e6))
        ->needs(frames);

    render
        .add_flag("--no-legend", arguments.render.omitsLegend,
                  "Leaves a view's legend out of the image")
        ->needs(addShow(render)->excludes(renderer));
    addDevice(render, arguments);
    render.add_flag("--stats", arguments.render.printsStats, "Counts and times each stage");

    CLI::App& explain =
        addCommand(app, arguments, "explain", "Tell one pixel's story, or why the image is black",
                   "sphere --pixel 700,300");
    addInput(explain);
    explain
        .add_option("--pixel", arguments.explain.pixel,
                    "From the left and from the top, counted from 0")
        ->type_name("X,Y");
    CLI::Option* pass =
        explain
            .add_option("--pass", arguments.explain.pass,
                        "An earlier render pass, counted from 0, in place of the image")
            ->type_name("N")
            ->check(CLI::Range(0, raster::maxPasses));
    explain
        .add_option("--layer", arguments.explain.layer,
                    "Of a pass that draws several layers at once")
        ->type_name("N")
        ->needs(pass);
    explain.add_flag("-v,--verbose", arguments.explain.isVerbose,
                     "Every fragment, every line of its shaders and every digit");
    addJson(explain);
    explain
        .add_option("--only", arguments.explain.sections,
                    "Prints only these parts of the pixel's story")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(std::vector<std::string>(raster::trace::sectionNames.begin(),
                                                       raster::trace::sectionNames.end())))
        ->needs("--pixel")
        ->excludes("--json");

    addDiff(app, arguments);
    addProbe(app, arguments);

    CLI::App& compare =
        *app.add_subcommand("compare", "Compare two images or folders, with no scene");
    compare.footer("Example:\n  litness compare old.png new.png --color-tolerance 2");
    compare.add_option("A", arguments.input, "An image or a folder")->required();
    compare.add_option("B", arguments.secondInput, "Another")->required();
    compare
        .add_option("--color-tolerance", arguments.tolerances.color, "In 8-bit steps. Default: 0")
        ->check(CLI::Range(0, 255));
    compare
        .add_option("--position-tolerance", arguments.tolerances.position, "In pixels. Default: 0")
        ->check(CLI::Range(0, 16));
    compare
        .add_option("--out", arguments.folder,
                    "The folder for heat maps and the summary. Default: litness-compare")
        ->type_name("DIR");
    addJson(compare);

    CLI::App& exporter = addCommand(app, arguments, "export",
                                    "Write its triangles, matrices and lights for another renderer",
                                    "torus --out torus-data");
    addInput(exporter)->required();
    exporter.add_option("--out", arguments.folder, "The folder to write")
        ->type_name("DIR")
        ->required();

    CLI::App& inspect =
        addCommand(app, arguments, "inspect", "Say what was loaded, and what is wrong with it",
                   "model.stl --json");
    addInput(inspect)->required();
    addJson(inspect);

    app.add_subcommand("shader", "Print a built-in material's GLSL, ready to edit")
        ->footer(
            "Example:\n  litness shader phong > mine.glsl\n  litness view torus --set "
            "object.shader=mine.glsl")
        ->add_option("NAME", arguments.material, "The material")
        ->required()
        ->transform(CLI::IsMember(
            std::vector<std::string>(raster::shadingNames.begin(), raster::shadingNames.end()),
            CLI::ignore_case));

    CLI::App& init =
        *app.add_subcommand("init", "Write a starter scene for a shader, with all its uniforms");
    init.footer("Example:\n  litness init my.frag\n  litness view my.toml");
    init.add_option("SHADER", arguments.input, "A fragment or a vertex shader")->required();
    init.add_option("-o,--output", arguments.secondInput,
                    "The file to write. Default: the shader's name, with .toml")
        ->type_name("FILE.toml");

    addBench(app, arguments);
    addCapture(app, arguments);
}

}  // namespace litness
