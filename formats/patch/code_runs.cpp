#include "patch/code_runs.h"

#include <utility>

#include "base/text.h"

namespace lupatch::patch {

std::string rewriteWrittenCode(std::string_view patch, const std::function<std::string(const CodeRun&)>& rewrite) {
    std::string out;
    CodeRun run;
    const auto finishRun = [&] {
        if (run.code.empty()) return;
        const std::string code = rewrite(run);
        run.code.clear();
        for (const std::string_view line : split(std::string_view(code).substr(1), '\n'))
            out.append(line.empty() ? "+" : "+ ").append(line) += '\n';
    };
    size_t number = 0;
    for (const std::string_view line : splitLines(patch)) {
        ++number;
        if (line.starts_with('+')) {
            (run.code += '\n') += line.substr(line.starts_with("+ ") ? 2 : 1);
            continue;
        }
        finishRun();
        run.lineBefore = number;
        if (line.starts_with("@@")) run.isAtTopLevel = trim(line).ends_with(" top");
        if (line.starts_with('=')) run.isAtTopLevel = false;
        (out += line) += '\n';
    }
    finishRun();
    return out;
}

}  // namespace lupatch::patch
