#ifdef _WIN32

#include <fcntl.h>
#include <io.h>

#include <iostream>
#include <sstream>

#include "base/error.h"
#include "platform/process.h"
#include "platform/win32.h"

// Needs windows.h first.
#include <shellapi.h>

namespace lupatch {
namespace {

/// Shows UTF-8 in a console whatever its code page, which belongs to the shell and is left alone.
class ConsoleBuffer final : public std::stringbuf {
public:
    explicit ConsoleBuffer(HANDLE console) : console_(console) {}

private:
    int sync() override {
        const std::wstring text = win32::wide(str());
        str({});
        DWORD count = 0;
        return text.empty() || WriteConsoleW(console_, text.data(), static_cast<DWORD>(text.size()), &count, nullptr)
                   ? 0
                   : -1;
    }

    HANDLE console_;
};

/// Returns whether the stream is a console.
bool connect(std::ostream& stream, DWORD standardHandle) {
    const HANDLE console = GetStdHandle(standardHandle);
    DWORD mode = 0;
    if (!GetConsoleMode(console, &mode)) return false;
    if (!SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING)) SetEnvironmentVariableW(L"NO_COLOR", L"1");
    // Never freed: the stream is flushed after main.
    stream.rdbuf(new ConsoleBuffer(console));
    stream << std::unitbuf;
    return true;
}

bool start(const std::wstring& program, const std::wstring& argument) {
    constexpr intptr_t kLastErrorCode = 32;
    return reinterpret_cast<intptr_t>(ShellExecuteW(nullptr, nullptr, program.c_str(), argument.c_str(), nullptr,
                                                    SW_SHOWNORMAL)) > kLastErrorCode;
}

}  // namespace

// The C runtime's arguments are in the old code page, and may have had * expanded.
ProcessSetup setUpProcess(int /*argc*/, char** /*argv*/) {
    ProcessSetup setup;
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 1; i < count; ++i) setup.arguments.push_back(win32::narrow(words[i]));
    LocalFree(words);
    for (FILE* stream : {stdin, stdout}) {
        if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
    }
    setup.outIsTerminal = connect(std::cout, STD_OUTPUT_HANDLE);
    setup.errIsTerminal = connect(std::cerr, STD_ERROR_HANDLE);
    return setup;
}

// Never the program that .lua files belong to: that may be one that runs them.
void openInOwnProgram(OwnProgram kind, const fs::path& file) {
    const bool isPaint = kind == OwnProgram::Paint;
    const char* const variable = isPaint ? "LUPATCH_PAINT" : "LUPATCH_EDITOR";
    const std::string program = environmentVariable(variable).value_or(isPaint ? "mspaint.exe" : "notepad.exe");
    if (!start(win32::wide(program), L'"' + file.native() + L'"')) {
        fail("{} could not be started. Open {} yourself, or set {} to your program", program, pathText(file), variable);
    }
}

}  // namespace lupatch

#endif
