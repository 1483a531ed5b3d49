// Code that fits on top of what is there is simply added. Code that does not is tried against each earlier layer in
// turn, to find those that it conflicts with. Then the later layer wins, unless the user chose otherwise. The loser
// keeps the parts of its patch that can be had together with the winner's, and these too are found by trying. So there
// is one test of what conflicts, which is whether the code applies.
#include "change/code_merge.h"

#include "base/text.h"
#include "change/layer_code.h"

namespace lupatch {
namespace {

using patch::Part;
using patch::PartSet;

/// Each trial takes time in proportion to the script, so a limit keeps merging linear. Parts that are still in doubt
/// after it are left out, and shown, with those that conflict.
constexpr size_t kMostTrials = 128;
/// With more hunks than this that do not fit, each is taken at its word, and only its parts are still tried.
constexpr size_t kMostMisfitsRetried = 8;
constexpr size_t kPartsShown = 8;

/// `accepted` with the `wanted` parts and all that they need. Absent if one of those is not allowed.
std::optional<PartSet> withNeededParts(PartSet accepted, std::span<const size_t> wanted, const std::vector<Part>& parts,
                                       const PartSet& allowed) {
    std::vector<size_t> waiting(wanted.begin(), wanted.end());
    while (!waiting.empty()) {
        const size_t part = waiting.back();
        waiting.pop_back();
        if (!allowed[part]) return std::nullopt;
        if (accepted[part]) continue;
        accepted[part] = true;
        waiting.insert(waiting.end(), parts[part].needs.begin(), parts[part].needs.end());
    }
    return accepted;
}

/// The parts of the hunks that did not fit, and those that need them.
PartSet suspectParts(const std::vector<Part>& parts, const std::vector<patch::Misfit>& misfits) {
    std::set<std::optional<size_t>> hunks;
    for (const patch::Misfit& misfit : misfits) hunks.insert(misfit.index);
    std::vector<std::vector<size_t>> neededBy(parts.size());
    std::vector<size_t> waiting;
    for (size_t part = 0; part < parts.size(); ++part) {
        for (const size_t needed : parts[part].needs) neededBy[needed].push_back(part);
        if (hunks.contains(parts[part].hunk)) waiting.push_back(part);
    }
    PartSet suspects(parts.size());
    while (!waiting.empty()) {
        const size_t part = waiting.back();
        waiting.pop_back();
        if (!suspects[part]) waiting.insert(waiting.end(), neededBy[part].begin(), neededBy[part].end());
        suspects[part] = true;
    }
    return suspects;
}

class CodeMerge {
public:
    CodeMerge(ScriptComputer& computer, PlacedScript original, std::span<const Claim<CodeChange>> claims)
        : stacker_(computer, original, claims), merged_{std::move(original), {}, {}} {}

    void add(const Claim<CodeChange>& claim) {
        MergeAttempt attempt = stacker_.add(merged_, {claim, std::nullopt});
        if (attempt.merged) {
            merged_ = std::move(*attempt.merged);
        } else if (stacker_.homeOf(claim)) {
            for (std::optional<LayerCode> code = LayerCode{claim, std::nullopt}; code;) code = contest(*code);
        } else {
            // A patch for another edition, or for a mod that is gone. Nothing tells what its parts need of each other.
            const patch::Misfit& misfit = attempt.misfits[0];
            leftOut_.push_back({*claim.layer, std::nullopt, misfit.cause, std::string(trim(misfit.hunk)), {}, true});
        }
        stacker_.noteStage(merged_.script);
    }

    ComputedScript finish() {
        return {std::move(merged_.script), {}, std::move(leftOut_), std::move(merged_.sharedPlaces)};
    }

private:
    using Test = std::function<bool(const LayerCode&)>;

    /// Merges the earlier layers anew, with `code` on top. If it has to give way to one of them, this changes nothing
    /// and returns what remains of it, as the parts that it loses must not cost any other layer anything.
    std::optional<LayerCode> contest(const LayerCode& code) {
        MergedCode below{stacker_.original(), {}, {}};
        std::optional<MergedCode> result = stacker_.add(below, code).merged;
        std::vector<LeftOutCode> beaten;
        for (LayerCode earlier : merged_.layers) {
            MergeAttempt withEarlier = stacker_.add(below, earlier);
            if (!withEarlier.merged) {
                const LayerCode rest = mostThatPasses(earlier, fitsOn(below), withEarlier.misfits);
                const std::string rivalLines = beaten.empty() ? "" : beaten.back().rivalLines;
                beaten.push_back(lossOf(earlier, rest, &code, "it needs code that is left out", rivalLines));
                earlier = rest;
                withEarlier = stacker_.add(below, earlier);
            }
            MergeAttempt withBoth = stacker_.add(withEarlier.merged.value(), code);
            // Until the code fits at all, an earlier layer may be what it needs.
            if (result && !withBoth.merged) {
                const auto leavesRoom = [&](const LayerCode& some) {
                    const MergeAttempt withSome = stacker_.add(below, some);
                    return withSome.merged && stacker_.add(*withSome.merged, code).merged;
                };
                const std::string cause = withBoth.misfits[0].cause;
                const LayerCode ofCode = mostThatPasses(code, fitsOn(withEarlier.merged.value()), withBoth.misfits);
                const LayerCode ofEarlier = mostThatPasses(earlier, leavesRoom, stacker_.add(*result, earlier).misfits);
                if (std::ranges::count(code.claim.change->yieldsTo, earlier.claim.layer->id()) != 0) {
                    leftOut_.push_back(lossOf(code, ofCode, &earlier, cause, linesLost(earlier, ofEarlier)));
                    return ofCode;
                }
                beaten.push_back(lossOf(earlier, ofEarlier, &code, cause, linesLost(code, ofCode)));
                withEarlier = stacker_.add(below, ofEarlier);
                withBoth = stacker_.add(withEarlier.merged.value(), code);
            }
            below = std::move(withEarlier.merged.value());
            result = std::move(withBoth.merged);
        }
        if (result) {
            merged_ = std::move(*result);
            std::ranges::move(beaten, std::back_inserter(leftOut_));
        } else {
            addWhatFits(code);
        }
        return std::nullopt;
    }

    /// For code that builds on something which a layer below has lost.
    void addWhatFits(const LayerCode& code) {
        const std::vector<patch::Misfit> misfits = stacker_.add(merged_, code).misfits;
        const LayerCode rest = misfits.empty() ? code : mostThatPasses(code, fitsOn(merged_), misfits);
        if (!misfits.empty()) leftOut_.push_back(lossOf(code, rest, nullptr, misfits[0].cause, {}));
        merged_ = stacker_.add(merged_, rest).merged.value();
    }

    Test fitsOn(const MergedCode& below) {
        return [this, &below](const LayerCode& code) { return stacker_.add(below, code).merged.has_value(); };
    }

    const std::vector<Part>& partsOf(const LayerCode& code) {
        static const std::vector<Part> kNone;
        const CodeHome* home = stacker_.homeOf(code.claim);
        return home ? home->patch->parts : kNone;
    }

    /// For code that fails the test as it is. Tries runs of its parts, and halves each run that fails.
    LayerCode mostThatPasses(const LayerCode& code, const Test& passes, const std::vector<patch::Misfit>& misfits) {
        const std::vector<Part>& parts = partsOf(code);
        const PartSet all = code.chosen.value_or(PartSet(parts.size(), true));
        const PartSet suspects = suspectParts(parts, misfits);
        std::vector<size_t> likely;
        std::vector<size_t> unlikely;
        for (size_t part = 0; part < parts.size(); ++part) {
            if (all[part]) (suspects[part] ? unlikely : likely).push_back(part);
        }
        PartSet allowed = all;
        if (misfits.size() > kMostMisfitsRetried) {
            for (const patch::Misfit& misfit : misfits) {
                const auto first = std::ranges::lower_bound(parts, misfit.index.value_or(SIZE_MAX), {}, &Part::hunk);
                if (first == parts.end() || (first + 1 != parts.end() && first[1].hunk == first->hunk)) continue;
                allowed[static_cast<size_t>(first - parts.begin())] = false;
            }
        }
        PartSet accepted(parts.size());
        std::vector<std::span<const size_t>> runs = {unlikely, likely};
        for (size_t trials = 0; !runs.empty() && trials < kMostTrials;) {
            const std::span<const size_t> run = runs.back();
            runs.pop_back();
            const std::optional<PartSet> trial = withNeededParts(accepted, run, parts, allowed);
            if (trial == accepted) continue;
            const bool isWorthTrying = trial && trial != all;
            trials += isWorthTrying ? 1 : 0;
            if (isWorthTrying && passes({code.claim, trial})) {
                accepted = *trial;
            } else if (run.size() == 1) {
                allowed[run[0]] = false;
            } else {
                runs.push_back(run.subspan(run.size() / 2));
                runs.push_back(run.first(run.size() / 2));
            }
        }
        return {code.claim, std::move(accepted)};
    }

    std::string linesLost(const LayerCode& code, const LayerCode& rest) {
        const std::vector<Part>& parts = partsOf(code);
        if (parts.empty()) return "(a change of the script as a whole)";
        std::string lines;
        size_t count = 0;
        for (size_t part = 0; part < parts.size(); ++part) {
            const bool isLost = (!code.chosen || (*code.chosen)[part]) && rest.chosen && !(*rest.chosen)[part];
            if (isLost && ++count <= kPartsShown) lines += parts[part].lua;
        }
        if (count > kPartsShown) lines += fmt::format("and {}", counted(count - kPartsShown, "more change"));
        return std::string(trim(lines));
    }

    LeftOutCode lossOf(const LayerCode& code, const LayerCode& rest, const LayerCode* rival, std::string cause,
                       std::string rivalLines) {
        return {*code.claim.layer,     rival ? std::optional(*rival->claim.layer) : std::nullopt,
                std::move(cause),      linesLost(code, rest),
                std::move(rivalLines), rest.isEmpty()};
    }

    CodeStacker stacker_;
    MergedCode merged_;
    std::vector<LeftOutCode> leftOut_;
};

}  // namespace

ComputedScript mergeCode(ScriptComputer& computer, PlacedScript original, std::span<const Claim<CodeChange>> claims) {
    if (claims.empty()) return {std::move(original), {}, {}, {}};
    CodeMerge merge(computer, std::move(original), claims);
    for (const Claim<CodeChange>& claim : claims) merge.add(claim);
    return merge.finish();
}

}  // namespace lupatch
