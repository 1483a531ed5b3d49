#include "widgets/path_picker.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/file.h"
#include "widgets/controls.h"
#include "widgets/native_dialogs.h"

namespace lupatch::gui {
namespace {

using Want = PathRequest::Want;

#ifdef _WIN32

/// A dialog of ours only so that the system's opens between frames, and errors are shown as usual.
class PathPicker final : public Dialog {
public:
    PathPicker(Dialogs& /*dialogs*/, const PathRequest& request, std::function<void(const fs::path&)> take)
        : Dialog(request.title, 20), request_(request), take_(std::move(take)) {}

    void draw() override {
        close();
        defer([this] {
            if (const auto path = pickNativePath(request_)) take_(*path);
        });
    }

private:
    PathRequest request_;
    std::function<void(const fs::path&)> take_;
};

#else

class PathPicker final : public Dialog {
public:
    PathPicker(Dialogs& dialogs, const PathRequest& request, std::function<void(const fs::path&)> take)
        : Dialog(request.title, 42), dialogs_(dialogs), request_(request), take_(std::move(take)) {
        enter(lastFolder().empty() ? fullPath(".") : lastFolder());
    }

    void draw() override {
        if (button("↑ Up", folder_ != folder_.parent_path())) enter(folder_.parent_path());
        ImGui::SameLine();
        faint(printable(pathText(folder_)));
        ImGui::BeginChild("entries", {0, em(18)}, true);
        if (!problem_.empty()) wrapped(problem_, palette().error);
        std::optional<FolderEntry> clicked;
        forVisibleRows(entries_.size(), [&](size_t row) {
            const bool isSubfolder = entries_[row].type == FolderEntry::Type::Folder;
            if (selectable(printable(entries_[row].name) + (isSubfolder ? "/" : ""), false, 0,
                           isSubfolder ? palette().accent : plainColour()))
                clicked = entries_[row];
        });
        ImGui::EndChild();
        if (clicked && clicked->type == FolderEntry::Type::Folder) {
            enter(below(folder_, clicked->name));
        } else if (clicked) {
            typed_ = pathText(below(folder_, clicked->name));
        }

        if (isNew() || takesFocus_) ImGui::SetKeyboardFocusHere();
        takesFocus_ = false;
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::InputText("##path", &typed_, ImGuiInputTextFlags_AutoSelectAll);
        if (confirmButton(request_.want == Want::NewFile ? "Save" : "Choose", !typed_.empty()))
            accept(fullPath(folder_ / toPath(trim(typed_))));
        ImGui::SameLine();
        cancelButton();
    }

private:
    static fs::path& lastFolder() {
        static fs::path folder;
        return folder;
    }

    void enter(fs::path folder) {
        lastFolder() = folder_ = std::move(folder);
        typed_ = pathText(request_.suggestedName.empty() ? folder_ : below(folder_, request_.suggestedName));
        takesFocus_ = true;
        problem_.clear();
        entries_.clear();
        try {
            entries_ = listFolder(folder_);
        } catch (const Error& error) {
            problem_ = error.what();
        }
        std::erase_if(entries_, [&](const FolderEntry& entry) {
            return request_.want == Want::Folder && entry.type != FolderEntry::Type::Folder;
        });
        std::ranges::sort(entries_, {}, [](const FolderEntry& entry) {
            return std::tuple(entry.name.starts_with('.'), entry.type != FolderEntry::Type::Folder,
                              lowerCase(entry.name));
        });
    }

    void accept(fs::path path) {
        if (isFolder(path) && (request_.want == Want::File || request_.want == Want::NewFile)) return enter(path);
        if (request_.want == Want::NewFile && !path.has_extension()) path += toPath(request_.suggestedName).extension();
        close();
        defer([this, path] {
            if (request_.want != Want::NewFile || !pathExists(path)) return take_(path);
            dialogs_.ask("Replace the file?", printable(pathText(path)) + " exists.",
                         {{"Replace", [take = take_, path] { take(path); }}});
        });
    }

    Dialogs& dialogs_;
    PathRequest request_;
    std::function<void(const fs::path&)> take_;
    fs::path folder_;
    std::vector<FolderEntry> entries_;
    std::string typed_;
    std::string problem_;
    /// Enter on a folder's path goes into it, and the field must then take the keys again.
    bool takesFocus_ = false;
};

#endif

}  // namespace

void pickPath(Dialogs& dialogs, const PathRequest& request, std::function<void(const fs::path&)> take) {
    dialogs.open(std::make_shared<PathPicker>(dialogs, request, std::move(take)));
}

}  // namespace lupatch::gui
