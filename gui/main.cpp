#include <iostream>

#include "os/process.h"
#include "platform/application.h"

int main(int argc, char** argv) {
    const std::vector<std::string> arguments = lupatch::setUpProcess(argc, argv).arguments;
    const std::string first = arguments.empty() ? "" : arguments[0];
    if (first == "--version") {
        std::cout << "lupatch-gui " LUPATCH_VERSION "\n";
        return 0;
    }
    if (first.starts_with('-') || arguments.size() > 1) {
        const bool asked = first == "--help" || first == "-h";
        (asked ? std::cout : std::cerr)
            << "Usage: lupatch-gui [GAME]\nOpens the editor. LUPATCH_SCALE=2 overrides the screen's scale.\n";
        return asked ? 0 : 2;
    }
    return lupatch::gui::runApplication(first);
}
