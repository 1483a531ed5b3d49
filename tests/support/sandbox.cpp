#include "support/sandbox.h"

#include <random>
#include <sstream>

#include "base/text.h"
#include "command.h"

namespace lupatch::test {
namespace {

void removeTree(const fs::path& folder) {
    for (const FolderEntry& entry : listFolder(folder)) {
        const fs::path path = below(folder, entry.name);
        std::error_code ignored;
        if (!entry.isLink) fs::permissions(systemPath(path), fs::perms::owner_all, fs::perm_options::add, ignored);
        entry.type == FolderEntry::Type::Folder && !entry.isLink ? removeTree(path) : Disk::real().remove(path);
    }
    Disk::real().remove(folder);
}

void collectFiles(const fs::path& folder, const std::string& prefix, Files& files) {
    for (const FolderEntry& entry : listFolder(folder)) {
        if (entry.type == FolderEntry::Type::File) files[prefix + entry.name] = readFile(below(folder, entry.name));
        if (entry.type == FolderEntry::Type::Folder && !entry.isLink && entry.name != ".lupatch") {
            collectFiles(below(folder, entry.name), prefix + entry.name + "/", files);
        }
    }
}

}  // namespace

Outcome runCli(const std::vector<std::string>& arguments) {
    std::ostringstream out;
    std::ostringstream err;
    cli::Console console(out, err);
    const int code = cli::run(arguments, console);
    return {code, out.str(), err.str()};
}

Files snapshot(const fs::path& folder) {
    Files files;
    collectFiles(isFolder(folder) ? folder : folder.parent_path(), "", files);
    return files;
}

void putFiles(const fs::path& folder, const Files& files) {
    for (const auto& [name, bytes] : files) writeScratchFile(below(folder, name), bytes);
}

void setVariable(const char* name, const std::string& value) {
#ifdef _WIN32
    _wputenv_s(fs::path(name).c_str(), toPath(value).c_str());
#else
    setenv(name, value.c_str(), 1);
#endif
}

Bytes containerWith(const std::vector<std::pair<std::string, std::string>>& scripts, const lu::BuildOptions& options) {
    std::vector<lu::NewRecord> records;
    records.reserve(scripts.size());
    for (const auto& [name, source] : scripts) {
        records.push_back(lu::newScript(
            name, options.format == lu::Format::Luh ? toBytes(source) : samples::compileLikeRetail(source)));
    }
    return lu::buildContainer(records, options);
}

std::string award(std::string_view event, std::string_view points) {
    return fmt::format(" engine.HazingScoreMgr_AddScoreWithComboSettings(GROUP, {}, PLAYER, {}, false, false) ", event,
                       points);
}

const Files& sampleGame() {
    static const Files kFiles = samples::naughtyBear();
    return kFiles;
}

Sandbox::Sandbox()
    : root(fullPath(fs::temp_directory_path() / fmt::format("lupatch-test-{:08x}", std::random_device()()))),
      game(root / "game") {
    makeFolders(game);
    for (const char* variable : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) setVariable(variable, at("cache"));
    for (const char* variable : {"XDG_CONFIG_HOME", "APPDATA"}) setVariable(variable, at("config"));
    setVariable("LUPATCH_THREADS", "");
}

Sandbox::~Sandbox() {
    EXPECT_EQ(errorOf([&] { removeTree(root); }), "");
}

Outcome Sandbox::run(std::string_view command, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), pathText(game));
    const std::vector<std::string_view> words = split(command, ' ');
    for (auto word = words.rbegin(); word != words.rend(); ++word) arguments.emplace(arguments.begin(), *word);
    return runCli(arguments);
}

Outcome Sandbox::succeed(std::string_view command, std::vector<std::string> arguments) const {
    Outcome outcome = run(command, std::move(arguments));
    EXPECT_EQ(outcome.code, 0) << command << ": " << outcome.err;
    return outcome;
}

std::string Sandbox::refusal(std::string_view command, std::vector<std::string> arguments) const {
    const Files before = snapshot(game);
    const Outcome outcome = run(command, std::move(arguments));
    EXPECT_NE(outcome.code, 0) << outcome.out;
    EXPECT_TRUE(snapshot(game) == before) << "a refused command changed files";
    return outcome.err;
}

std::string Sandbox::get(const std::string& name, const std::string& only) const {
    return std::string(
        trim(succeed("get", only.empty() ? std::vector{name} : std::vector<std::string>{name, "--only", only}).out));
}

std::string Sandbox::file(std::string_view name, std::string_view text) const {
    writeScratchFile(below(root, name), asBytes(text));
    return at(name);
}

}  // namespace lupatch::test
