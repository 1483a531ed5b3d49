#include "widgets/native_dialogs.h"

#include <iostream>

#ifdef _WIN32
#include <shobjidl.h>
#include <wrl/client.h>

#include "base/error.h"
#include "platform/win32.h"
#endif

namespace lupatch::gui {

#ifdef _WIN32

std::optional<fs::path> pickNativePath(const PathRequest& request) {
    using Microsoft::WRL::ComPtr;
    using Want = PathRequest::Want;
    CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(request.want == Want::NewFile ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_IFileDialog,
                                reinterpret_cast<void**>(dialog.GetAddressOf())))) {
        fail("Windows could not open its file dialog. Drop the file or folder on the window instead");
    }
    FILEOPENDIALOGOPTIONS options = 0;
    dialog->GetOptions(&options);
    dialog->SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR |
                       (request.want == Want::Folder ? DWORD{FOS_PICKFOLDERS} : 0));
    dialog->SetTitle(win32::wide(request.title).c_str());
    if (request.want == Want::NewFile) {
        const fs::path name = toPath(request.suggestedName);
        dialog->SetFileName(name.c_str());
        if (name.has_extension()) dialog->SetDefaultExtension(name.extension().native().substr(1).c_str());
    }

    ComPtr<IShellItem> item;
    wchar_t* chosen = nullptr;
    if (FAILED(dialog->Show(GetActiveWindow())) || FAILED(dialog->GetResult(item.GetAddressOf())) ||
        FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &chosen)))
        return std::nullopt;
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owner(chosen, CoTaskMemFree);
    return fullPath(chosen);
}

#endif

void tellWithoutWindow(const std::string& text, bool isError) {
#ifdef _WIN32
    if (GetFileType(GetStdHandle(isError ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE)) == FILE_TYPE_UNKNOWN) {
        MessageBoxW(nullptr, win32::wide(text).c_str(), L"lupatch", isError ? MB_ICONERROR : MB_ICONINFORMATION);
        return;
    }
#endif
    (isError ? std::cerr : std::cout) << text << '\n';
}

}  // namespace lupatch::gui
