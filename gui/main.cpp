#include "platform/application.h"
#include "platform/process.h"
#include "widgets/native_dialogs.h"

int main(int argc, char** argv) {
    using lupatch::gui::tellWithoutWindow;
    const std::vector<std::string> arguments = lupatch::setUpProcess(argc, argv).arguments;
    const std::string first = arguments.empty() ? "" : arguments[0];
    if (first == "--version") {
        tellWithoutWindow("lupatch-gui " LUPATCH_VERSION, false);
        return 0;
    }
    if (first.starts_with('-') || arguments.size() > 1) {
        const bool asked = first == "--help" || first == "-h";
        tellWithoutWindow("Usage: lupatch-gui [GAME]\nOpens the editor. LUPATCH_SCALE=2 overrides the screen's scale.",
                          !asked);
        return asked ? 0 : 2;
    }
    return lupatch::gui::runApplication(first);
}
