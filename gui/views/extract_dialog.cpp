// Offers to extract a disc image or a package that the user has tried to open.
#include "base/encoding.h"
#include "base/text.h"
#include "play/extract.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

/// A new folder in `parent` that is named after the image.
fs::path freeFolderFor(const fs::path& image, const fs::path& parent) {
    const std::string stem = pathText(image.stem());
    fs::path folder = parent / toPath(image.has_extension() ? stem : stem + "-files");
    for (int count = 2; pathExists(folder); ++count) folder = parent / toPath(fmt::format("{}-{}", stem, count));
    return folder;
}

class ExtractDialog final : public Dialog {
public:
    ExtractDialog(Editor& editor, const fs::path& image, ImageListing listing)
        : Dialog(fmt::format("Extract this {}?", listing.info.kindText()), 42),
          editor_(editor),
          image_(image),
          listing_(std::move(listing)),
          folder_(pathText(freeFolderFor(image, image.parent_path()))) {}

    void draw() override {
        wrapped(fmt::format("{} holds {}. lupatch works on the extracted files, and leaves the {} as it is.",
                            printable(pathText(image_.filename())), listing_.amountText(), listing_.info.kindText()));
        faint("Into this new or empty folder:");
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-em(6));
        ImGui::InputText("##folder", &folder_, ImGuiInputTextFlags_AutoSelectAll);
        ImGui::SameLine();
        if (keyButton("&Browse...")) defer([this] { browse(); });
        if (confirmButton("Extract and open", !trim(folder_).empty())) {
            close();
            defer([this] { editor_.extractAndOpen(image_, image_.parent_path() / toPath(trim(folder_))); });
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    void browse() {
        pickPath(editor_.dialogs, {"Where to extract", PathRequest::Want::Folder}, [this](const fs::path& chosen) {
            const bool isUsable = !pathExists(chosen) || listFolder(chosen).empty();
            folder_ = pathText(isUsable ? chosen : freeFolderFor(image_, chosen));
        });
    }

    Editor& editor_;
    fs::path image_;
    ImageListing listing_;
    std::string folder_;
};

}  // namespace

void offerToExtract(Editor& editor, const fs::path& image) {
    editor.task.start("Reading the image", false, [&editor, image = fullPath(image)](const Feedback&) -> Task::Finish {
        return [&editor, image, listing = listImage(image)](const std::vector<std::string>& /*warnings*/) {
            editor.dialogs.open(std::make_shared<ExtractDialog>(editor, image, listing));
        };
    });
}

void askForImage(Editor& editor) {
    pickPath(editor.dialogs, {"Open a disc image or a package"},
             [&editor](const fs::path& path) { editor.open(path); });
}

}  // namespace lupatch::gui
