// Stands in for an emulator or a port. With PROGRAM for its own path, it writes its working folder and its arguments to
// PROGRAM.started, one to a line. Given `--log_file PATH` it appends PROGRAM.log there, and given `--fail` it exits
// with 3. It uses nothing of lupatch, so it sees its arguments as any other program would.
#include <filesystem>
#include <fstream>

namespace fs = std::filesystem;

#ifdef _WIN32
int wmain(int argc, wchar_t** argv) {
#else
int main(int argc, char** argv) {
#endif
    std::error_code ignored;
    std::ofstream started(fs::path(argv[0]) += ".started", std::ios::binary);
    const auto writeLine = [&](const fs::path& text) {
        started << reinterpret_cast<const char*>(text.u8string().c_str()) << '\n';
    };
    writeLine(fs::current_path(ignored));
    int code = 0;
    for (int i = 1; i < argc; ++i) {
        writeLine(argv[i]);
        if (fs::path(argv[i]) == "--fail") code = 3;
        if (fs::path(argv[i - 1]) != "--log_file") continue;
        const std::ifstream lines(fs::path(argv[0]) += ".log", std::ios::binary);
        std::ofstream(fs::path(argv[i]), std::ios::binary | std::ios::app) << lines.rdbuf();
    }
    return code;
}
