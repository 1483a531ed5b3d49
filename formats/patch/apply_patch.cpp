// Applies a patch in three stages: find each hunk's place, weave the text, and name the locals.
#include "base/error.h"
#include "lua/compiler.h"
#include "patch/code_patch.h"
#include "patch/local_names.h"

namespace lupatch::patch {
namespace {

/// A misfit that only all the hunks together are to blame for.
Patched misfitOfAll(const std::vector<Hunk>& hunks, std::string cause) {
    Misfit misfit{std::move(cause), {}};
    for (const Hunk& hunk : hunks) misfit.hunk += hunk.text;
    return {{}, {std::move(misfit)}};
}

}  // namespace

Patched applyPatch(std::string_view patch, std::string_view source) {
    const std::vector<Hunk> hunks = parsePatch(patch);
    if (hunks.empty()) return {std::string(source), {}};
    const Script script(source);
    const std::vector<Fit> fits = fitHunks(hunks, script);
    Patched patched;
    for (const Fit& fit : fits) {
        if (!fit.misfit.empty()) patched.misfits.push_back({fit.misfit, fit.hunk->text});
    }
    if (!patched.misfits.empty()) return patched;
    try {
        const Woven woven = weave(script, fits);
        NamedText named = nameLocals(woven, script, fits);
        if (named.culprit != nullptr) return {{}, {{named.misfit, named.culprit->hunk->text}}};
        if (!named.misfit.empty()) return misfitOfAll(hunks, named.misfit);
        lua::checkSyntax(named.text);
        return {std::move(named.text), {}};
    } catch (const Error& error) {
        return misfitOfAll(hunks, fmt::format("the patched script would not compile: {}", error.what()));
    }
}

}  // namespace lupatch::patch
