#include "commands/sheet_output.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/whole_file.h"

namespace lupatch::cli {

bool wantsSheet(const Call& call) {
    const bool isWanted = call.has("--csv") || call.has("--out");
    if (isWanted && call.has("--json"))
        throw WrongCall(
            fmt::format("{} and --json are two outputs; choose one", call.has("--csv") ? "--csv" : "--out"));
    return isWanted;
}

void outputSheet(Call& call, const std::string& sheet) {
    // Excel reads UTF-8 only after a byte order mark. Plain ASCII goes without, for the sake of other programs.
    const Bytes bytes = encodeText(sheet, {Encoding::Utf8, characterCount(sheet) != sheet.size()});
    if (!call.has("--out")) {
        call.console.out() << asText(bytes);
        return;
    }
    const fs::path file = call.path("--out");
    if (pathExists(file) && lowerCase(pathText(file.extension())) != ".csv")
        fail("{}: only a .csv file is replaced, so name another file", pathText(file));
    writeFile(file, bytes);
    call.console.line("Wrote {}.", call.text("--out"));
}

}  // namespace lupatch::cli
