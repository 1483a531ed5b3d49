// Writes the references into a folder, for the build to install.
#include <iostream>

#include "platform/whole_file.h"
#include "reference/reference.h"

int main(int argc, char** argv) {
    using namespace lupatch;
    try {
        if (argc != 2) fail("expected one argument: a folder");
        const fs::path folder = toPath(argv[1]);
        writeScratchFile(folder / "commands.md", asBytes(cli::markdownReference()));
        writeScratchFile(folder / "lupatch.1", asBytes(cli::manualPage()));
        writeScratchFile(folder / "lupatch.bash", asBytes(cli::bashCompletion()));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
