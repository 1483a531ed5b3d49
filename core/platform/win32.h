// What the Windows implementations share.
#pragma once
#ifdef _WIN32

#include <windows.h>

#include <memory>
#include <string>

#include "platform/paths.h"

namespace lupatch::win32 {

/// Invalid text becomes U+FFFD in both directions.
std::wstring wide(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

/// The system's words for the last error.
std::string lastCause();

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null where it fails. Opens folders too.
Handle open(const fs::path& path, DWORD access, DWORD disposition = OPEN_EXISTING,
            DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);

/// Virus scanners and search indexers hold a new file for a moment, so a refusal is tried again for a second.
template <class Attempt>
bool retryWhileBusy(Attempt&& attempt) {
    for (DWORD pause = 1; !attempt(); pause *= 2) {
        const DWORD error = GetLastError();
        if (pause > 512 || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED)) return false;
        Sleep(pause);
    }
    return true;
}

}  // namespace lupatch::win32

#endif
