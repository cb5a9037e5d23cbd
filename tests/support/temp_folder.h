#pragma once

#include <string>

namespace raster::test {

// A new, empty folder, removed with all that is in it. Its name has a space and an accent, so that
// every test that uses a file also shows that such paths work.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    std::string pathOf(const std::string& name = "") const { return path_ + "/" + name; }

    // Makes any folders in `name`, and returns the file's path.
    std::string write(const std::string& name, const std::string& bytes) const;
    std::string read(const std::string& name) const;

    bool has(const std::string& name) const;

private:
    std::string path_;
};

}  // namespace raster::test
