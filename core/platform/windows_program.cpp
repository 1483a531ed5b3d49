#ifdef _WIN32

#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "platform/program.h"
#include "platform/win32.h"

namespace lupatch {
namespace {

/// Windows hands a program one line, which its C runtime splits again. There, backslashes are themselves unless a
/// quote follows them, in which case each must be doubled.
std::string quotedForRuntime(std::string_view argument) {
    if (!argument.empty() && argument.find_first_of(" \t\n\v\"") == std::string_view::npos)
        return std::string(argument);
    std::string text = "\"";
    size_t backslashes = 0;
    for (const char c : argument) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + '"';
}

}  // namespace

std::shared_future<int> startProgram(const ProgramCall& call) {
    // Windows would hand a .bat or .cmd file to cmd, which takes signs such as & in a path for commands.
    if (lowerCase(pathText(call.program.extension())) != ".exe") {
        fail("{}: only an .exe is started, because a script would go through a shell. Choose the program itself",
             pathText(call.program));
    }
    std::string line = '"' + argumentFor(call.program) + '"';
    for (const std::string& argument : call.arguments) line += ' ' + quotedForRuntime(argument);
    std::wstring wideLine = win32::wide(line);

    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION started{};
    const DWORD flags = call.sharesConsole ? 0 : DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
    if (!CreateProcessW(call.program.c_str(), wideLine.data(), nullptr, nullptr, FALSE, flags, nullptr,
                        call.workingFolder.empty() ? nullptr : call.workingFolder.c_str(), &startup, &started)) {
        const std::string cause = win32::lastCause();
        fail("{}: cannot be started: {}", pathText(call.program), cause);
    }
    CloseHandle(started.hThread);
    std::packaged_task<int()> wait([process = started.hProcess] {
        const win32::Handle owner(process, CloseHandle);
        DWORD code = 0;
        WaitForSingleObject(process, INFINITE);
        GetExitCodeProcess(process, &code);
        return static_cast<int>(code);
    });
    std::shared_future<int> exitCode = wait.get_future();
    std::thread(std::move(wait)).detach();
    return exitCode;
}

std::optional<fs::path> programAt(const fs::path& path) {
    for (const fs::path& candidate : {fs::path(path.native() + L".exe"), path}) {
        if (isPlainFile(candidate)) return fullPath(candidate.parent_path()) / candidate.filename();
    }
    return std::nullopt;
}

std::vector<fs::path> programFolders() {
    const std::string list = replaceAll(environmentVariable("PATH").value_or(""), "\"", "");
    std::vector<fs::path> folders;
    for (const std::string_view folder : split(list, ';')) folders.push_back(toPath(folder));
    return folders;
}

std::string argumentFor(const fs::path& path) {
    return replaceAll(pathText(path), "/", "\\");
}

}  // namespace lupatch

#endif
