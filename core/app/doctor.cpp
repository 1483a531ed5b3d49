#include "app/doctor.h"

#include <mutex>

#include <cmath>
#include "base/text.h"
#include "game/payload.h"
#include "game/script_text.h"

namespace lupatch {
namespace {

/// Leaves out the paths and the quoted text of an error.
std::string fitToShare(std::string_view cause) {
    std::string text(cause.substr(0, cause.find('\n')));
    if (const size_t open = text.find(" '"); open != std::string::npos) text.replace(open, std::string::npos, " ...");
    if (const size_t slash = text.find_last_of("/\\"); slash != std::string::npos) {
        const size_t rest = text.find(": ", slash);
        text = rest == std::string::npos ? "it cannot be read" : text.substr(rest + 2);
    }
    return text;
}

/// Another number that is as long to write, since an LUH script may have no room for more.
Number neighbourOf(Number number) {
    if (number.kind() == Kind::Integer) return Number::integer(number.asInteger().value() ^ 1);
    const double amount = number.asDouble();
    const double step = std::fmod(std::abs(amount), 10) < 9 ? 1 : -1;
    const double next = amount + std::copysign(1, amount) * step;
    return Number::decimal(next != amount ? next : amount / 2);
}

void requireOnlyEdited(const ScriptValues& before, const ScriptValues& after, const lua::NumberEdits& edits) {
    const auto asPlanned = [&](const Use& old, const Use& now) {
        const auto edit = edits.find(old.literal);
        return now.name == old.name && now.value == (edit == edits.end() ? old.value : edit->second);
    };
    if (!std::ranges::equal(before.uses, after.uses, asPlanned)) fail("a trial edit does not read back as planned");
}

/// What was learnt of one distinct script.
struct ScriptTrial {
    std::once_flag once;
    bool rebuilt = false;
    Tally functions;
    size_t values = 0;
    /// With every scoring value changed.
    std::optional<Bytes> edited;
    std::string fault;

    void run(const Payload& payload, const Catalog& catalog) {
        const ScriptValues found = analysePayload(payload, catalog);
        if (payload.language == Language::Bytecode && lua::writeChunk(lua::readChunk(payload.bytes)) != payload.bytes)
            fail("its bytecode is not written back as it was read");
        rebuilt = true;
        for (const bool exact : scriptText(payload, found).exact) functions.add(exact);
        tryEdits(payload, found, catalog);
    }

private:
    /// Round n edits the literals whose place has bit n set. That parts every two of them in few rounds.
    void tryEdits(const Payload& payload, const ScriptValues& found, const Catalog& catalog) {
        lua::NumberEdits all;
        for (const Use& use : found.uses) {
            if (!isScoring(use.role) || use.isComputed() || use.isMarker) continue;
            all[use.literal] = neighbourOf(use.value);
            ++values;
        }
        if (all.empty()) return;
        const auto edit = [&](const lua::NumberEdits& edits) {
            Payload changed = payload;
            changed.bytes = editPayload(payload, edits);
            requireOnlyEdited(found, analysePayload(changed, catalog), edits);
            return changed.bytes;
        };
        for (size_t bit = 1; bit <= all.size(); bit *= 2) {
            lua::NumberEdits some;
            size_t place = 0;
            std::ranges::copy_if(all, std::inserter(some, some.end()),
                                 [&](const auto&) { return (++place & bit) != 0; });
            edit(some);
        }
        edited = edit(all);
    }
};

struct FileTrial {
    std::string format = "unreadable";
    bool rebuilt = false;
    std::optional<bool> edited;
    std::vector<std::string> faults;
};

class Examination {
public:
    explicit Examination(const Catalog& catalog) : catalog_(catalog) {}

    void examine(const SourceFile& source, FileTrial& trial) {
        const InputFile input(source.path);
        const auto file = ScriptFile::open(source, input, catalog_, Purpose::Rewrite);
        trial.format = source.kind == FileKind::Archive ? "zip" : "loose";
        if (source.kind == FileKind::Container) {
            const lu::Container container = lu::readContainer(input);
            trial.format = fmt::format("{}{}", lu::formatName(container.format), container.compressed ? "" : " plain");
            trial.faults = lu::findLayoutFaults(input, container);
        }
        NewPayloads same;
        NewPayloads edited;
        for (const Payload& payload : file->payloads()) {
            const ScriptTrial& script = tryScript(payload);
            if (!script.fault.empty()) trial.faults.push_back(fmt::format("record {}: {}", payload.slot, script.fault));
            if (script.edited) edited[payload.slot] = *script.edited;
            same[payload.slot] = payload.bytes;
        }
        // A zip's entries are compressed anew, so only their content can be the same.
        const Digest rebuilt = rewrite(*file, same);
        if (source.kind != FileKind::Archive && rebuilt != digestOf(input)) fail("it is not rebuilt byte for byte");
        trial.rebuilt = true;
        if (edited.empty()) return;
        trial.edited = false;
        within("with edits", [&] { rewrite(*file, edited); });
        trial.edited = true;
    }

    void addScriptsTo(Diagnosis& diagnosis) const {
        for (const auto& [key, script] : scripts_) {
            diagnosis.scriptsRebuilt.add(script.rebuilt);
            diagnosis.functionsExact.add(true, script.functions.passed);
            diagnosis.functionsExact.add(false, script.functions.tried - script.functions.passed);
            diagnosis.valuesEdited.add(script.edited.has_value(), script.values);
        }
    }

private:
    static Digest rewrite(const ScriptFile& file, const NewPayloads& payloads) {
        MemorySink written;
        file.write(payloads, std::nullopt, written);
        file.confirm(payloads, MemorySource(written.bytes));
        return digestOf(written.bytes);
    }

    const ScriptTrial& tryScript(const Payload& payload) {
        const std::string key = fmt::format("{} {} {}", digestOf(payload.bytes), payload.fixedSize, payload.name);
        std::unique_lock lock(mutex_);
        ScriptTrial& script = scripts_[key];
        lock.unlock();
        std::call_once(script.once, [&] {
            try {
                script.run(payload, catalog_);
            } catch (const Error& error) {
                script.fault = error.what();
            }
        });
        return script;
    }

    const Catalog& catalog_;
    std::mutex mutex_;
    std::map<std::string, ScriptTrial> scripts_;
};

}  // namespace

Diagnosis diagnose(const Game& game, const Feedback& feedback) {
    Examination examination(game.catalog());
    std::vector<FileTrial> trials(game.files().size());
    forEachIndex(trials.size(), "Examining", feedback, [&](size_t i) {
        try {
            examination.examine(game.files()[i], trials[i]);
        } catch (const Error& error) {
            if (std::ranges::count(trials[i].faults, error.what()) == 0) trials[i].faults.emplace_back(error.what());
        }
    });
    Diagnosis diagnosis;
    examination.addScriptsTo(diagnosis);
    for (size_t i = 0; i < trials.size(); ++i) {
        ++diagnosis.formats[trials[i].format];
        diagnosis.filesRebuilt.add(trials[i].rebuilt);
        if (trials[i].edited) diagnosis.filesEdited.add(*trials[i].edited);
        const std::string name(split(game.files()[i].name, '/').back());
        for (const std::string& fault : trials[i].faults) diagnosis.faults.push_back({name, fitToShare(fault)});
    }
    for (const Problem& problem : game.problems()) {
        if (std::ranges::count(game.files(), problem.file, &GameFile::name) == 0)
            diagnosis.faults.push_back({"a folder", fitToShare(problem.cause)});
    }
    if (!game.historyProblem().empty()) diagnosis.faults.push_back({"the history", "it cannot be read"});
    return diagnosis;
}

}  // namespace lupatch
