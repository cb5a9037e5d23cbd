// The bytes are a scene file.
#include "raster/io/load.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/support/temp_folder.h"

void raster::test::fuzz(std::string_view bytes) {
    static const TempFolder folder;
    const Frame frame = loadFrame(folder.write("a.toml", std::string(bytes)), {"image.size=9,7"});
    frame.validate();
}
