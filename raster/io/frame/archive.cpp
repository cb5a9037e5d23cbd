#include "raster/io/frame/archive.h"

#include <fmt/core.h>
#include <zip.h>

#include <memory>
#include <set>

#include "raster/error.h"
#include "raster/io/common/files.h"

namespace raster {
namespace {

constexpr std::uint64_t mostBytesInParts = 8'000'000'000, mostBytesInManifest = 500'000'000;

// Compressing takes far longer than recording, so a larger frame's data is stored as it is.
constexpr std::uintmax_t mostBytesToCompress = 100'000'000;

using Zip = std::shared_ptr<zip_t>;

zip_t* openZip(const std::filesystem::path& path, int flags) {
    int code = 0;
    zip_t* zip = zip_open(path.c_str(), flags, &code);
    if (zip == nullptr) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string reason = zip_error_strerror(&error);
        zip_error_fini(&error);
        throw Error(code == ZIP_ER_NOZIP ? "it is not a zip, or its end is missing" : reason);
    }
    return zip;
}

std::string partOf(zip_t* zip, const std::string& name) {
    zip_stat_t entry;
    if (zip_stat(zip, name.c_str(), 0, &entry) != 0) {
        throw Error(fmt::format("it has no part {}", name));
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(zip, entry.index, 0), zip_fclose);
    // The text grows as it is read, since a damaged header may promise more than there is. Reading
    // to the end also makes libzip verify the checksum.
    std::string bytes, block(1 << 16, '\0');
    zip_int64_t count = file ? 1 : -1;
    while (count > 0 && bytes.size() <= entry.size) {
        count = zip_fread(file.get(), block.data(), block.size());
        bytes.append(block, 0, std::max<zip_int64_t>(count, 0));
    }
    if (count != 0 || bytes.size() != entry.size) {
        throw Error(fmt::format("its part {} is damaged", name));
    }
    return bytes;
}

}  // namespace

ReadPart partsOfZip(const std::filesystem::path& path) {
    const Zip zip(openZip(path, ZIP_RDONLY), zip_discard);
    std::uint64_t total = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip.get(), 0); ++i) {
        zip_stat_t entry{};
        zip_stat_index(zip.get(), i, 0, &entry);
        total += std::min(entry.size, mostBytesInParts + 1);
        const bool isData = entry.name != nullptr && std::string_view(entry.name).ends_with(".bin");
        if (total > mostBytesInParts || (!isData && entry.size > mostBytesInManifest)) {
            throw Error("it unpacks to more than the limits of 8 GB in all and 500 MB for a text");
        }
    }
    return [zip](const std::string& name) { return partOf(zip.get(), name); };
}

ReadPart partsOfFolder(const std::filesystem::path& folder) {
    return [folder](const std::string& name) { return readFile(folder / name); };
}

// libzip writes a temporary file, and renames it once that is whole.
void writeZip(const std::filesystem::path& path, const std::filesystem::path& folder) try {
    std::set<std::filesystem::path> files;
    std::uintmax_t total = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            files.insert(entry.path());
            total += entry.file_size();
        }
    }
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip(openZip(path, ZIP_CREATE | ZIP_TRUNCATE),
                                                 zip_discard);
    for (const std::filesystem::path& file : files) {
        const zip_int64_t index = zip_file_add(zip.get(), file.lexically_relative(folder).c_str(),
                                               zip_source_file(zip.get(), file.c_str(), 0, -1), 0);
        const bool isStored = total > mostBytesToCompress && file.extension() == ".bin";
        if (index < 0 || zip_set_file_compression(
                             zip.get(), index, isStored ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 1) != 0) {
            throw Error(zip_strerror(zip.get()));
        }
    }
    if (zip_close(zip.get()) != 0) {
        throw Error(zip_strerror(zip.get()));
    }
    [[maybe_unused]] const zip_t* closed = zip.release();
} catch (const Error& error) {
    throw Error(fmt::format("cannot write {}: {}", path.string(), error.what()));
}

}  // namespace raster
