#include "support/shell.h"

#include <cstdlib>

namespace lupatch::test {

Outcome runInShell(const fs::path& folder, const std::string& line) {
    const std::string path = environmentVariable("PATH").value_or("");
    const std::string programs = pathText(fullPath(toPath(LUPATCH_PROGRAM)).parent_path());
    const fs::path before = fs::current_path();
    fs::current_path(folder);
    writeScratchFile(folder / "shell.out", {});
    const std::string redirected = line + (line.find('>') == std::string::npos ? " >shell.out" : "") + " 2>shell.err";
    // The folder is in the path too, so that a stand-in there comes before a real emulator.
#ifdef _WIN32
    setVariable("PATH", programs + ";" + pathText(folder) + ";" + path);
    const int status = _wsystem(fs::path(std::u8string(redirected.begin(), redirected.end())).c_str());
#else
    setVariable("PATH", programs + ":" + pathText(folder) + ":" + path);
    const int status = std::system(redirected.c_str());
#endif
    setVariable("PATH", path);
    fs::current_path(before);
    return {status == 0 ? 0 : 1, readTextFile(folder / "shell.out"), readTextFile(folder / "shell.err")};
}

}  // namespace lupatch::test
