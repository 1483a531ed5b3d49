#include "patch/patch_hashes.h"

#include <functional>

#include "base/text.h"

namespace lupatch::patch {
namespace {

/// Rewrites each run of `+` lines as one piece of code, since a string or a comment may span them.
std::string rewriteWrittenCode(std::string_view patch, const std::function<std::string(std::string_view)>& rewrite) {
    std::string out;
    std::string code;
    const auto finishRun = [&] {
        if (code.empty()) return;
        const std::string rewritten = rewrite(std::exchange(code, {}));
        for (const std::string_view line : split(std::string_view(rewritten).substr(1), '\n'))
            out += fmt::format("+{}\n", line);
    };
    for (const std::string_view line : splitLines(patch)) {
        if (line.starts_with('+')) {
            (code += '\n') += line.substr(1);
            continue;
        }
        finishRun();
        (out += line) += '\n';
    }
    finishRun();
    return out;
}

bool hasWordHash(std::string_view text) {
    return text.find("HASH") != std::string_view::npos;
}

}  // namespace

std::string expandHashCalls(std::string_view patch, std::string_view source, lua::HashForm form) {
    if (hashedNamesIn(patch).empty() || lua::mayDefineHash(source)) return std::string(patch);
    return rewriteWrittenCode(patch, [&](std::string_view code) { return lua::expandHashCallsInPiece(code, form); });
}

std::string restoreHashCalls(std::string_view patch) {
    return rewriteWrittenCode(patch, lua::restoreHashCalls);
}

std::vector<std::string> hashedNamesIn(std::string_view patch) {
    if (!hasWordHash(patch)) return {};
    std::vector<std::string> names;
    bool hasOwnFunction = false;
    rewriteWrittenCode(patch, [&](std::string_view code) {
        hasOwnFunction = hasOwnFunction || lua::mayDefineHash(code);
        std::ranges::move(lua::hashedNamesIn(code), std::back_inserter(names));
        return std::string(code);
    });
    return hasOwnFunction ? std::vector<std::string>() : names;
}

}  // namespace lupatch::patch
