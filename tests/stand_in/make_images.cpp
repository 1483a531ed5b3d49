// make-images FOLDER DISC PACKAGE writes a folder's files as a disc image and as a package, for the check under Wine.
#include <filesystem>
#include <fstream>

#include "support/xbox_writer.h"

int main(int argc, char** argv) {
    using namespace lupatch;
    if (argc != 4) return 2;
    std::map<std::string, Bytes> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(argv[1])) {
        if (!entry.is_regular_file()) continue;
        std::ifstream file(entry.path(), std::ios::binary);
        files[entry.path().lexically_relative(argv[1]).generic_string()].assign(std::istreambuf_iterator<char>(file),
                                                                                {});
    }
    std::ofstream(argv[2], std::ios::binary) << asText(test::discOf(test::itemsOf(files)));
    std::ofstream(argv[3], std::ios::binary) << asText(test::packageOf(test::itemsOf(files)));
}
