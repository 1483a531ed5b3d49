#include "patch/patch_hashes.h"

#include <functional>

#include "base/text.h"
#include "patch/code_runs.h"

namespace lupatch::patch {
namespace {

std::string rewriteAllCode(std::string_view patch, const std::function<std::string(std::string_view)>& rewrite) {
    return rewriteWrittenCode(patch, [&](const CodeRun& run) { return rewrite(run.code); });
}

bool hasWordHash(std::string_view text) {
    return text.find("HASH") != std::string_view::npos;
}

}  // namespace

std::string expandHashCalls(std::string_view patch, std::string_view source, lua::HashForm form) {
    if (hashedNamesIn(patch).empty() || lua::mayDefineHash(source)) return std::string(patch);
    return rewriteAllCode(patch, [&](std::string_view code) { return lua::expandHashCallsInPiece(code, form); });
}

std::string restoreHashCalls(std::string_view patch) {
    return rewriteAllCode(patch, lua::restoreHashCalls);
}

std::vector<std::string> hashedNamesIn(std::string_view patch) {
    if (!hasWordHash(patch)) return {};
    std::vector<std::string> names;
    bool hasOwnFunction = false;
    rewriteAllCode(patch, [&](std::string_view code) {
        hasOwnFunction = hasOwnFunction || lua::mayDefineHash(code);
        std::ranges::move(lua::hashedNamesIn(code), std::back_inserter(names));
        return std::string(code);
    });
    return hasOwnFunction ? std::vector<std::string>() : names;
}

}  // namespace lupatch::patch
