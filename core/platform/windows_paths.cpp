// Paths keep their everyday form inside lupatch. Only systemPath adds the prefix that lifts the 260-character limit.
#ifdef _WIN32

#include <array>

#include "base/text.h"
#include "platform/win32.h"

namespace lupatch {
namespace {

constexpr std::wstring_view kLongPrefix = LR"(\\?\)";
constexpr std::wstring_view kLongSharePrefix = LR"(\\?\UNC\)";

/// For the calls that take a buffer, and return the size needed where it is too small. Empty where they fail.
template <class Fill>
std::wstring textFrom(Fill&& fill) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
        const bool fits = size < text.size();
        text.resize(fits ? size : size + 1);
        if (fits) return text;
    }
}

std::wstring withoutPrefix(const std::wstring& path) {
    if (path.starts_with(kLongSharePrefix)) return LR"(\\)" + path.substr(kLongSharePrefix.size());
    return path.starts_with(kLongPrefix) ? path.substr(kLongPrefix.size()) : path;
}

/// The last part stays as it is, since Windows would turn a name such as con.lua into a device.
fs::path absolutePath(const fs::path& given) {
    const fs::path path = withoutPrefix(given.native());
    const bool keepsName = path.has_filename() && path.filename() != "." && path.filename() != "..";
    const fs::path rest = keepsName ? path.parent_path() / (path.has_parent_path() ? "" : ".") : path;
    const fs::path folder =
        textFrom([&](wchar_t* out, DWORD size) { return GetFullPathNameW(rest.c_str(), size, out, nullptr); });
    if (keepsName) return folder / path.filename();
    return folder.has_filename() || !folder.has_relative_path() ? folder : folder.parent_path();
}

}  // namespace

std::wstring win32::wide(std::string_view utf8) {
    std::wstring text(utf8.size(), L'\0');
    const auto size = static_cast<int>(utf8.size());
    text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size));
    return text;
}

std::string win32::narrow(std::wstring_view utf16) {
    std::string text(3 * utf16.size(), '\0');
    const auto size = static_cast<int>(utf16.size());
    text.resize(WideCharToMultiByte(CP_UTF8, 0, utf16.data(), size, text.data(), 3 * size, nullptr, nullptr));
    return text;
}

std::string win32::lastCause() {
    const DWORD error = GetLastError();
    std::array<wchar_t, 512> words{};
    const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, error, 0,
                                      words.data(), static_cast<DWORD>(words.size()), nullptr);
    const std::string text = narrow({words.data(), size});
    return size == 0 ? "Windows error " + std::to_string(error) : text.substr(0, text.find_last_not_of(". \r\n") + 1);
}

win32::Handle win32::open(const fs::path& path, DWORD access, DWORD disposition, DWORD sharing) {
    const HANDLE handle = CreateFileW(systemPath(path).c_str(), access, sharing, nullptr, disposition,
                                      FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

fs::path toPath(std::string_view utf8) {
    return fs::path(win32::wide(utf8)).make_preferred();
}

std::string pathText(const fs::path& path) {
    return replaceAll(win32::narrow(withoutPrefix(path.native())), "\\", "/");
}

fs::path systemPath(const fs::path& path) {
    if (path.empty()) return path;
    const std::wstring full = absolutePath(path).native();
    return full.starts_with(LR"(\\)") ? std::wstring(kLongSharePrefix) + full.substr(2)
                                      : std::wstring(kLongPrefix) + full;
}

fs::path fullPath(const fs::path& path) {
    const fs::path absolute = absolutePath(path.empty() ? "." : path);
    if (const win32::Handle file = win32::open(absolute, 0)) {
        const std::wstring real =
            textFrom([&](wchar_t* out, DWORD size) { return GetFinalPathNameByHandleW(file.get(), out, size, 0); });
        // Some drives, such as RAM disks, cannot tell.
        return real.empty() ? absolute : absolutePath(real);
    }
    const bool isTop = !absolute.has_filename() || absolute.parent_path().native().size() <= 2;
    return isTop ? absolute : fullPath(absolute.parent_path()) / absolute.filename();
}

bool pathExists(const fs::path& path) {
    return GetFileAttributesW(systemPath(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

bool isFolder(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(systemPath(path).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

bool isPlainFile(const fs::path& path) {
    return pathExists(path) && !isFolder(path);
}

std::optional<std::string> environmentVariable(const char* name) {
    const std::wstring value = textFrom(
        [&](wchar_t* out, DWORD size) { return GetEnvironmentVariableW(win32::wide(name).c_str(), out, size); });
    return value.empty() ? std::nullopt : std::optional(win32::narrow(value));
}

}  // namespace lupatch

#endif
