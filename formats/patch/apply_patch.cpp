// Applies a patch in four stages: find each hunk's place, weave the text, name the locals, and look for clashes.
#include "base/error.h"
#include "lua/compiler.h"
#include "patch/clashes.h"
#include "patch/code_patch.h"
#include "patch/hunk_as_lua.h"
#include "patch/local_names.h"
#include "patch/plain_code.h"

namespace lupatch::patch {

Patched applyPatch(std::string_view patch, std::string_view source, std::optional<std::string_view> original) {
    const std::vector<Hunk> hunks = parsePatch(patch);
    if (hunks.empty()) return {std::string(source), {}};
    const Script script(source);
    std::vector<Fit> fits = fitHunks(hunks, script);
    if (original) keepPlainCodeInOrder(fits, script, *original);
    const auto misfitOf = [&](const Fit& fit, std::string cause) {
        return Misfit{std::move(cause), hunkAsLua(script, fit, fit.hunk->lines),
                      static_cast<size_t>(&fit - fits.data())};
    };
    const auto misfitOfAll = [&](std::string cause) {
        Misfit misfit{std::move(cause), {}, std::nullopt};
        for (const Fit& fit : fits) misfit.hunk += hunkAsLua(script, fit, fit.hunk->lines);
        return Patched{{}, {std::move(misfit)}};
    };

    Patched patched;
    for (const Fit& fit : fits) {
        if (!fit.misfit.empty()) patched.misfits.push_back(misfitOf(fit, fit.misfit));
    }
    if (!patched.misfits.empty()) return patched;
    try {
        const Woven woven = weave(script, fits);
        NamedText named = nameLocals(woven, script, fits);
        if (named.culprit != nullptr) return {{}, {misfitOf(*named.culprit, named.misfit)}};
        if (!named.misfit.empty()) return misfitOfAll(named.misfit);
        lua::checkSyntax(named.text);
        patched.text = std::move(named.text);
        if (original && *original != source) {
            for (const Clash& clash : findClashes(*original, script, WovenScript(woven)))
                patched.misfits.push_back(misfitOf(*clash.fit, clash.cause));
        }
        return patched;
    } catch (const Error& error) {
        return misfitOfAll(fmt::format("the patched script would not compile: {}", error.what()));
    }
}

}  // namespace lupatch::patch
