// Reads a Profile from its TOML file.
#include <fmt/format.h>

#include "glcheck/profile/keys.h"
#include "raster/base/text.h"
#include "raster/io/common/files.h"
#include "raster/io/settings/settings.h"

namespace glcheck {
namespace profile_file {
namespace {

using raster::Table;
using raster::Value;

template <class Number>
Number checked(const Value& value, Number number, Number least, Number greatest) {
    if (number < least || number > greatest) {
        value.mustBe(fmt::format("from {} to {}", least, greatest));
    }
    return number;
}

void readInto(InRange<int> field, const Value& value) {
    *field.value = checked(value, value.integer(), field.least, field.greatest);
}

void readInto(InRange<double> field, const Value& value) {
    *field.value = checked(value, value.number(), field.least, field.greatest);
}

void readInto(bool* field, const Value& value) {
    *field = value.boolean();
}

void readInto(std::optional<bool>* field, const Value& value) {
    if (value.isBoolean()) {
        *field = value.boolean();
    } else if (value.isText() && raster::lowerCase(value.text()) == anyWord) {
        field->reset();
    } else {
        value.mustBe(fmt::format("true, false or \"{}\"", anyWord));
    }
}

void readInto(std::optional<Profile::Result>* field, const Value& value) {
    std::vector<std::string_view> words(resultWords.begin(), resultWords.end());
    words.push_back(anyWord);
    const std::size_t index = value.indexAmong(words);
    *field = index < resultWords.size() ? std::optional(static_cast<Profile::Result>(index))
                                        : std::nullopt;
}

void readInto(SamplePositions* field, const Value& value) {
    const std::vector<Value> positions = value.list();
    if (positions.size() != field->size()) {
        value.mustBe("a list of four positions, each [x, y]");
    }
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const std::vector<double> position = positions[i].numbers(2);
        (*field)[i] = {checked(positions[i], position[0], 0.0, 1.0),
                       checked(positions[i], position[1], 0.0, 1.0)};
    }
}

// The parser usually reads scenes and its messages say so, so they are reworded here.
Table parsed(const std::filesystem::path& path, const std::string& bytes) {
    try {
        return Table::ofFile(path, bytes);
    } catch (const raster::Error& error) {
        if (std::string_view(error.what()).starts_with(path.string() + ": the scene is empty")) {
            throw raster::Error(fmt::format(
                "{}:1: the profile is empty; write one with litness probe -o FILE", path.string()));
        }
        throw raster::Error(raster::replaced(error.what(), "a scene file must", "a profile must"));
    }
}

void checkVersion(const Value& version) {
    if (version.integer() > formatVersion) {
        version.fail(fmt::format(
            "this profile is of version {}, and this Litness reads version {}; update Litness, or "
            "write the profile again with litness probe",
            version.integer(), formatVersion));
    }
    if (version.integer() < 1) {
        version.mustBe(std::to_string(formatVersion));
    }
}

void readSection(const Section& section, const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(section.keys.size());
    for (const Key& key : section.keys) {
        names.push_back(key.name);
    }
    table.allowOnly(names);
    for (const Key& key : section.keys) {
        if (const std::optional<Value> value = table.find(key.name)) {
            std::visit([&](auto field) { readInto(field, *value); }, key.field);
        }
    }
}

}  // namespace
}  // namespace profile_file

Profile loadProfile(const std::filesystem::path& path) {
    return profileIn(path, raster::readFile(path));
}

Profile profileIn(const std::filesystem::path& name, const std::string& text) {
    const raster::Table file = profile_file::parsed(name, text);
    // The version comes first, because a newer one explains any unknown key.
    if (const std::optional<raster::Value> version = file.find("version")) {
        profile_file::checkVersion(*version);
    }
    Profile profile;
    const std::vector<profile_file::Section> sections = profile_file::sectionsOf(profile);
    std::vector<std::string_view> names{"version", "name"};
    for (const profile_file::Section& section : sections) {
        names.push_back(section.name);
    }
    file.allowOnly(names);
    if (const std::optional<raster::Value> given = file.find("name")) {
        profile.name = given->text();
    }
    for (const profile_file::Section& section : sections) {
        profile_file::readSection(section, file.table(section.name));
    }
    return profile;
}

}  // namespace glcheck
