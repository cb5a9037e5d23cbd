#include "raster/io/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <sstream>

#include "raster/error.h"
#include "raster/io/files.h"
#include "raster/io/lines.h"
#include "raster/io/settings_source.h"
#include "raster/text.h"

namespace raster {

namespace {

const toml::node& asNode(const void* node) {
    return *static_cast<const toml::node*>(node);
}

// Other programs' words, which are near none of ours in spelling.
std::string_view meantBy(std::string_view key) {
    return key == "intensity" ? "color" : key == "material" ? "shader" : key;
}

constexpr std::string_view backslashAdvice =
    "write a path with forward slashes, or in 'single quotes'";

// toml++ bounds how deep brackets nest, but not the tables of a.b.c…, which it walks by recursion.
void checkKeyLengths(std::string_view text, std::string_view name) {
    constexpr int mostKeyParts = 64;
    int line = 1, dots = 0;
    char last = '\n';
    for (const char letter : text) {
        line += letter == '\n' ? 1 : 0;
        dots += letter == '.' && last != '.' ? 1 : 0;
        dots = letter == '\n' || letter == ',' || letter == '=' ? 0 : dots;
        last = letter;
        if (dots == mostKeyParts) {
            throw Error(fmt::format("{}:{}: a key has more than {} parts; shorten it", name, line,
                                    mostKeyParts));
        }
    }
}

// A table whose one key, "value", holds TOML, a bare list of numbers, or else the text itself.
toml::table parseSettingValue(std::string_view text) {
    toml::array numbers;
    std::string_view rest = text;
    while (const auto number = numberIn<double>(trimmed(rest.substr(0, rest.find(','))))) {
        numbers.push_back(*number);
        takeUntil(rest, ',');
    }
    if (rest.empty() && !numbers.empty()) {
        return numbers.size() == 1 ? toml::table{{"value", numbers[0]}}
                                   : toml::table{{"value", numbers}};
    }
    try {
        return toml::parse(fmt::format("value = {}", text));
    } catch (const toml::parse_error&) {
        return toml::table{{"value", std::string(text)}};
    }
}

}  // namespace

double Value::number() const {
    const toml::node& node = asNode(node_);
    const double number = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                            : node.value_exact<double>().value_or(std::nan(""));
    if (!(std::abs(number) <= std::numeric_limits<float>::max())) {
        mustBe("a finite number, within ±3.4e38");
    }
    // The pipeline computes in floats, where this would be a zero that no check had seen.
    return std::abs(number) < std::numeric_limits<float>::min() ? 0 : number;
}

int Value::integer() const {
    const std::optional<double> number = asNode(node_).value<double>();
    if (!number || *number != std::floor(*number) ||
        std::abs(*number) > std::numeric_limits<int>::max()) {
        mustBe("a whole number, within ±2 billion");
    }
    return static_cast<int>(*number);
}

bool Value::boolean() const {
    if (!isBoolean()) {
        mustBe("true or false");
    }
    return asNode(node_).as_boolean()->get();
}

std::string Value::text() const {
    if (!isText()) {
        mustBe("text in quotes");
    }
    return asNode(node_).as_string()->get();
}

bool Value::isList() const {
    return asNode(node_).is_array();
}

bool Value::isTable() const {
    return asNode(node_).is_table();
}

bool Value::isText() const {
    return asNode(node_).is_string();
}

bool Value::isBoolean() const {
    return asNode(node_).is_boolean();
}

std::vector<Value> Value::list() const {
    if (!isList()) {
        mustBe("a list in square brackets");
    }
    std::vector<Value> items;
    for (const toml::node& item : *asNode(node_).as_array()) {
        items.push_back({source_, &item, key_});
    }
    return items;
}

std::vector<double> Value::numbers(std::size_t count) const {
    if (!isList() || asNode(node_).as_array()->size() != count) {
        mustBe(fmt::format("a list of {} numbers", count));
    }
    std::vector<double> numbers;
    for (const Value& item : list()) {
        numbers.push_back(item.number());
    }
    return numbers;
}

std::filesystem::path Value::path() const {
    return pathTo(text());
}

std::filesystem::path Value::pathTo(std::string_view name) const {
    if (name.find_first_of("\b\t\n\f\r") != std::string_view::npos) {
        fail(fmt::format(R"(the path in "{}" has a control character; {})", key_, backslashAdvice));
    }
    return source_->pathTo(name);
}

std::filesystem::path Value::Source::pathTo(std::string_view file) const {
    std::filesystem::path path = folder / file;
    if (std::error_code ignored;
        !isFile || !path.has_extension() || std::filesystem::exists(path, ignored)) {
        return path;
    }
    // Unlike a model, a scene does not mean a file of that name in some other folder.
    const std::filesystem::path meant = folder / replaced(std::string(file), "\\", "/");
    const std::filesystem::path found = findNamedFile(folder, std::string(file)).value_or(path);
    return lowerCase(found.string()) == lowerCase(meant.string()) ? found : path;
}

std::size_t Value::indexAmong(const std::vector<std::string_view>& words) const {
    const auto found = std::ranges::find(words, lowerCase(asNode(node_).value_or(std::string())));
    if (found == words.end()) {
        mustBe(fmt::format("\"{}\"", fmt::join(words, "\" or \"")));
    }
    return found - words.begin();
}

std::string Value::where() const {
    return source_->isFile ? fmt::format("{}:{}", source_->name, asNode(node_).source().begin.line)
                           : source_->name;
}

void Value::fail(std::string_view problem) const {
    throw Error(where().empty() ? std::string(problem) : fmt::format("{}: {}", where(), problem));
}

void Value::mustBe(std::string_view expected) const {
    constexpr std::size_t longest = 60;
    std::ostringstream stream;
    stream << toml::node_view(asNode(node_));
    // toml++ spreads a long list over several lines.
    std::string given = replaced(replaced(stream.str(), "\n    ", " "), "\n", " ");
    if (given.size() > longest) {
        given = given.substr(0, longest) + " ...";
    }
    fail(fmt::format("\"{}\" must be {}, not {}", key_, expected, given));
}

Table::Table(std::optional<Value> own) : own_(std::move(own)) {
    if (own_ && !own_->isTable()) {
        own_->mustBe("a table of keys and values");
    }
}

Table Table::ofFile(const std::filesystem::path& path, std::string_view bytes) {
    const std::string_view text = textIn(bytes, path.string());
    checkKeyLengths(text, path.string());
    auto source = std::make_shared<Value::Source>();
    try {
        *source = {toml::parse(text), path.string(), path.parent_path(), /*isFile=*/true};
    } catch (const toml::parse_error& error) {
        const bool isEscape =
            error.description().find("escape sequence") != std::string_view::npos ||
            error.description().find("hex digit") != std::string_view::npos;
        throw Error(fmt::format(
            "{}:{}: {}; {}", path.string(), error.source().begin.line, error.description(),
            isEscape ? backslashAdvice
                     : "a scene file must be valid TOML, with text in quotes, saved as UTF-8"));
    }
    if (source->root.empty()) {
        throw Error(fmt::format("{}: the scene is empty; add [[object]] and then mesh = \"sphere\"",
                                path.string()));
    }
    return Table(Value(source, static_cast<const toml::node*>(&source->root), ""));
}

Table Table::ofOneObject(const std::vector<std::pair<std::string, std::string>>& keysAndTexts) {
    toml::table object;
    object.insert(keysAndTexts.begin(), keysAndTexts.end());
    auto source = std::make_shared<Value::Source>();
    source->root.insert("object", std::move(object));
    return Table(Value(source, static_cast<const toml::node*>(&source->root), ""));
}

void Table::override(const std::string& setting) {
    std::string_view valueText = setting;
    std::string_view key = trimmed(takeUntil(valueText, '='));
    if (key.empty() || trimmed(valueText).empty()) {
        throw Error(fmt::format("--set {}: give KEY=VALUE, as in object.normals=flat", setting));
    }
    checkKeyLengths(setting, "--set");
    auto source = std::make_shared<Value::Source>();
    *source = {.root = parseSettingValue(trimmed(valueText)), .name = "--set " + setting};
    std::vector<std::string> path;
    while (!key.empty()) {
        path.emplace_back(takeUntil(key, '.'));
    }
    overrides_.push_back({path, Value(source, source->root.get("value"), path.back())});
}

void Table::allowOnly(const std::vector<std::string_view>& keys) const {
    const auto check = [&](std::string_view key, const Value& value) {
        if (std::ranges::count(keys, key) == 0) {
            const bool lacksTable = !value.source_->isFile && value.key() == key &&
                                    std::ranges::count(keys, "object") > 0;
            value.fail(fmt::format(R"(unknown key "{}"; did you mean "{}"? The keys here are {})",
                                   key,
                                   lacksTable ? fmt::format("object.{}", key)
                                              : std::string(nearestWord(meantBy(key), keys)),
                                   fmt::join(keys, ", ")));
        }
    };
    if (own_) {
        for (const auto& [key, node] : *asNode(own_->node_).as_table()) {
            check(key.str(), Value(own_->source_, &node, ""));
        }
    }
    for (const Override& setting : overrides_) {
        check(setting.path.front(), setting.value);
    }
}

std::optional<Value> Table::find(std::string_view key) const {
    for (const Override& setting : overridesUnder(key)) {
        setting.value.fail(fmt::format("\"{}\" has no parts; set all of it at once", key));
    }
    return valueOf(key);
}

std::optional<Value> Table::valueOf(std::string_view key) const {
    std::optional<Value> value;
    if (const toml::node* node = own_ ? asNode(own_->node_).as_table()->get(key) : nullptr) {
        value = Value(own_->source_, node, std::string(key));
    }
    for (const Override& setting : overrides_) {
        if (setting.path.size() == 1 && setting.path.front() == key) {
            value = setting.value;
        }
    }
    return value;
}

std::vector<Table::Override> Table::overridesUnder(std::string_view key) const {
    std::vector<Override> under;
    for (const Override& setting : overrides_) {
        if (setting.path.size() > 1 && setting.path.front() == key) {
            under.push_back({{setting.path.begin() + 1, setting.path.end()}, setting.value});
        }
    }
    return under;
}

Table Table::table(std::string_view key) const {
    Table table(valueOf(key));
    table.overrides_ = overridesUnder(key);
    return table;
}

std::vector<std::string> Table::keys() const {
    std::vector<std::string> keys;
    if (own_) {
        for (const auto& [key, node] : *asNode(own_->node_).as_table()) {
            keys.emplace_back(key.str());
        }
    }
    for (const Override& setting : overrides_) {
        std::erase(keys, setting.path.front());
        keys.push_back(setting.path.front());
    }
    return keys;
}

std::optional<Value> Table::plainValueOf(std::string_view key) const {
    const std::optional<Value> value = valueOf(key);
    return value && !value->isTable() ? value : std::nullopt;
}

Table Table::partsOf(std::string_view key) const {
    Table table(plainValueOf(key) ? std::nullopt : valueOf(key));
    table.overrides_ = overridesUnder(key);
    return table;
}

std::vector<Value> Table::valuesUnder(std::string_view key) const {
    std::vector<Value> values;
    if (const std::optional<Value> value = valueOf(key)) {
        values.push_back(*value);
    }
    for (const Override& setting : overridesUnder(key)) {
        values.push_back(setting.value);
    }
    return values;
}

std::vector<Table> Table::tables(std::string_view key, std::size_t atLeast) const {
    std::vector<Table> tables;
    if (const std::optional<Value> value = valueOf(key)) {
        // People type [light] for [[light]] when they have just one.
        for (const Value& item : value->isList() ? value->list() : std::vector{*value}) {
            tables.push_back(Table(item));
        }
    }
    tables.resize(std::max(tables.size(), atLeast), Table(std::nullopt));

    for (Override setting : overridesUnder(key)) {
        std::span<Table> chosen = tables;
        if (const auto index = numberIn<std::size_t>(setting.path.front())) {
            chosen = *index < tables.size() ? chosen.subspan(*index, 1) : chosen.first(0);
            setting.path.erase(setting.path.begin());
        }
        if (chosen.empty()) {
            setting.value.fail(fmt::format(
                "there is no such \"{}\": the scene has {}, counted from 0", key, tables.size()));
        }
        if (setting.path.empty()) {
            setting.value.fail(fmt::format("name one of its keys, as in {}.0.color", key));
        }
        for (Table& table : chosen) {
            table.overrides_.push_back(setting);
        }
    }
    return tables;
}

void Table::fail(std::string_view problem) const {
    if (own_) {
        own_->fail(problem);
    }
    throw Error(std::string(problem));
}

}  // namespace raster
