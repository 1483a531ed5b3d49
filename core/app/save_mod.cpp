#include "app/save_mod.h"

#include "app/apply_mods.h"
#include "app/authored_code.h"
#include "app/make_mod.h"
#include "app/mod_list.h"
#include "app/save_assets.h"
#include "app/ship.h"
#include "base/encoding.h"
#include "base/text.h"
#include "lua/hash_calls.h"
#include "lua/tables/records.h"
#include "mods/edition.h"
#include "mods/mod_file.h"
#include "mods/mod_source.h"
#include "mods/option_code.h"
#include "mods/options.h"

namespace lupatch {
namespace {

constexpr size_t kFormulasRemembered = 50;

/// A text that was saved from `cat` describes its hashes, and may have comments on the game's code. One that is made
/// of patches has neither.
std::string comparableText(const Payload& original, const ScriptClaims& claims, ScriptComputer& computer) {
    std::string text = withoutComments(textOfScript(original, claims, computer), [&](std::string_view comment) {
        return !comment.starts_with("--[[HASH:") &&
               std::ranges::none_of(
                   claims.code, [&](const Claim<CodeChange>& claim) { return holdsComment(*claim.change, comment); });
    });
    if (original.language != Language::Bytecode) return text;
    constexpr size_t kLengthOfAHash = std::string_view("0x12345678").size();
    std::string plain;
    for (const lua::Token& token : lua::tokenize(text)) {
        const bool isHash = token.type == lua::Token::Type::Number && token.text.starts_with("0x") &&
                            token.text.size() == kLengthOfAHash;
        if (isHash) {
            plain += std::to_string(Number::parse(token.text).value_or(Number()).bits());
        } else if (!lua::describesHash(token)) {
            plain += token.text;
        }
    }
    return plain;
}

class ModSaver {
public:
    ModSaver(const WorkspacePointer& workspace, const fs::path& folder, const Feedback& feedback)
        : workspace_(workspace),
          stack_(workspace->ledger().stack),
          feedback_(feedback),
          source_(folder),
          mine_{source_.name()} {
        for (const Layer& mod : stack_.mods()) {
            if (lowerCase(mod.info.name) == lowerCase(mine_.name)) applied_ = &mod;
        }
        if (applied_ && source_.isNew())
            fail("a mod named {} is applied, and {} is not its source. Name another folder", mine_.name,
                 pathText(folder));
        if (applied_ && !applied_->info.enabled) fail("the mod {} is switched off. Switch it on first", mine_.name);
        isAsApplied_ =
            source_.isNew() || (applied_ && digestOf(modBytes(source_.read())) == applied_->info.operations.digest);
    }

    SavingPlan run() {
        try {
            return save();
        } catch (const Error&) {
            requireOwnStepsKept();
            throw;
        }
    }

private:
    /// A mod's lines number the steps of a ladder together with its own, so one of those cannot simply be taken out.
    void requireOwnStepsKept() const {
        const auto tablesWithSteps = [](const ChangeSet& changes, bool areAdded) {
            std::set<std::string> tables;
            for (const auto& entry : changes.code) {
                for (const RowNote& note : entry.second.rows) {
                    if (isAllDigits(note.key()) && note.model.empty() != areAdded)
                        tables.insert(note.name.substr(0, note.name.find('.')));
                }
            }
            return tables;
        };
        for (const std::string& table : tablesWithSteps(stack_.own(), false)) {
            if (applied_ && tablesWithSteps(applied_->changes, true).contains(table))
                fail(
                    "removing a step of {} that {} adds cannot be saved, so nothing was. Undo that removal, take the "
                    "step's lines out of {}, and save again",
                    table, mine_.name, kSourceValues);
        }
    }

    SavingPlan save() {
        keepLooseComments();
        const auto hasStatements = [](const auto& entry) { return entry.second.patch != ""; };
        if (stack_.own().values.empty() && stack_.own().records.empty() &&
            std::ranges::none_of(stack_.own().code, hasStatements)) {
            if (source_.read().empty() && !applied_) fail("you have no edit of your own to save");
            return {source_, planWith(source_, false)};
        }
        const std::vector<std::string> leftOut = fillMod(*workspace_, {.onlyMine = true}, mine_);
        if (!leftOut.empty()) fail("not all of your edits can be saved, so none was:\n{}", join(leftOut, "\n"));
        saveCode();
        saveDefaults();
        for (const ModRequirement& requirement : mine_.requirements) source_.addRequirement(requirement);
        for (const ModRow& row : mine_.rows) saveRow(row);
        if (!mine_.assets.empty())
            saveAssets(*workspace_, applied_, mine_.assets, withChosenOptions(source_.read()).assets, source_);
        std::string trouble;
        // A typed formula may have met other values than it would in the mod, and a mod above may be in the way.
        for (const bool withFormulas : {true, false}) {
            if (withFormulas && stack_.ownInfo().typedFormulas.empty()) continue;
            const ModSourceEdit source = withValues(withFormulas);
            for (const bool onTop : {false, true}) {
                try {
                    Plan plan = planWith(source, onTop);
                    requireSameGame(plan);
                    return {source, std::move(plan)};
                } catch (const Error& error) {
                    trouble = error.what();
                }
            }
        }
        fail("the folder would not give the game that you have, so nothing was saved: {}", trouble);
    }

    /// A mod cannot hold the user's comments on the game's code, so the text that has those stays in the user's layer.
    void keepLooseComments() {
        std::vector<ScriptKey> scripts;
        for (const auto& [key, change] : stack_.own().code) {
            if (change.text) scripts.push_back(key);
        }
        forEachOriginal(*workspace_, scripts, [&](const ScriptKey& key, const Payload& original) {
            const CodeChange& own = stack_.own().code.at(key);
            const Bytes saved = workspace_->computer().readBlob(own.text.value_or(Blob()));
            const std::string gamesText = textOfScript(original, {}, workspace_->computer());
            CodeChange rest{.name = own.name, .patch = "", .text = own.text, .modsComments = own.modsComments};
            bool hasLooseComment = false;
            for (const lua::Token& token : lua::tokenize(asText(saved))) {
                if (token.type != lua::Token::Type::Comment || lua::describesHash(token)) continue;
                if (holdsComment(own, token.text)) rest.modsComments.emplace_back(token.text);
                hasLooseComment = hasLooseComment ||
                                  (std::ranges::count(rest.modsComments, token.text) == 0 &&
                                   gamesText.find(withLineEnds(std::string(token.text), "\n")) == std::string::npos);
            }
            if (hasLooseComment) staying_.code[key] = std::move(rest);
        });
    }

    /// An edit of code that the mod itself adds goes into that code, with the values that were set there.
    void saveCode() {
        std::set<std::string> done;
        std::vector<ScriptKey> scripts;
        for (const auto& entry : applied_ ? applied_->changes.code : std::map<ScriptKey, CodeChange>()) {
            if (stack_.own().code.contains(entry.first) || !stack_.own().valuesOf(entry.first).empty())
                scripts.push_back(entry.first);
        }
        forEachOriginal(*workspace_, scripts, [&](const ScriptKey& key, const Payload& original) {
            ScriptClaims claims = claimsOn(stack_, key);
            std::erase_if(claims.values, [](const auto& entry) { return !entry.first.isAdded(); });
            const std::string after = comparableText(original, claims, workspace_->computer());
            std::erase_if(claims.code,
                          [](const Claim<CodeChange>& claim) { return claim.layer->kind != LayerKind::Mod; });
            const std::string before = comparableText(original, {claims.code}, workspace_->computer());
            if (before != after && !done.contains(original.name) && source_.editOwnCode(original.name, before, after))
                done.insert(original.name);
        });
        const auto isDone = [&](const std::string& script) {
            return done.contains(script.substr(script.rfind('/') + 1));
        };
        for (const ModPatch& patch : mine_.patches) {
            if (!isDone(patch.script)) source_.addPatch(patch);
        }
        std::erase_if(mine_.values, [&](const ModValue& value) { return isInOwnCode(value) && isDone(value.script); });
    }

    /// A line that set an option's literal would win over whatever a player chooses.
    void saveDefaults() {
        const auto isInItsCode = [this](const ModValue& value) { return isInOwnCode(value); };
        if (!applied_ || std::ranges::none_of(mine_.values, isInItsCode)) return;
        const Mod mod = source_.read();
        requireNoOptionIsSet(mod);
        for (const ModOption& constant : constantsOf(mod)) {
            std::erase_if(mine_.values, [&](const ModValue& value) {
                if (!isInOwnCode(value) || !value.name.ends_with("." + constant.name) || !value.only.empty())
                    return false;
                source_.setDefault(constant.name, parseOptionValue(constant, value.value));
                newDefaults_.push_back(constant.name);
                return true;
            });
        }
    }

    /// A number in the mod's code may stand where its author wrote OPTION(...).
    void requireNoOptionIsSet(const Mod& mod) const {
        const std::vector<ModOption> options = optionsOf(mod);
        for (const auto& [name, location] : optionsCalledIn(mod)) {
            if (name == kGameOption) continue;
            const Datum chosen = valueOfOption(optionNamed(options, name), applied_->info.options);
            for (const ModValue& value : mine_.values) {
                if (!isInOwnCode(value) || !value.original || !chosen.isNumber() || !chosen.means(*value.original))
                    continue;
                fail(
                    "{} may be the option {} ({}), so nothing was saved. Set it back to original, and change the "
                    "option or the folder",
                    value.shownName(), name, location);
            }
        }
    }

    /// A row that the mod itself adds is removed by no longer adding it. Its author may have seen to that already.
    void saveRow(const ModRow& row) {
        if (row.model.empty() && (source_.dropAddedRow(row.name) || wasAddedByMod(row))) return;
        source_.addLine(row.line().line());
    }

    bool wasAddedByMod(const ModRow& row) const {
        const auto addsIt = [&](const RowNote& note) {
            return !note.model.empty() && tableWord(note.name) == tableWord(row.name);
        };
        const auto isFromAFolder = [&](const ModRow& other) { return tableWord(other.name) == tableWord(row.name); };
        return applied_ && std::ranges::none_of(source_.read().rows, isFromAFolder) &&
               std::ranges::any_of(applied_->changes.code,
                                   [&](const auto& entry) { return std::ranges::any_of(entry.second.rows, addsIt); });
    }

    Mod withChosenOptions(const Mod& mod) const {
        return withOptions(mod, applied_ ? applied_->info.options : ChosenOptions(), editionOf(workspace_->game()));
    }

    bool isInOwnCode(const ModValue& value) const { return lowerCase(value.inCodeOf) == lowerCase(mine_.name); }

    /// The cells that a formula would give, in the mod, the very values that they have. Empty if it would miss one.
    std::set<std::string> cellsGivenBy(const std::string& formula) const {
        ModSourceEdit source = source_;
        source.addLine(formula);
        try {
            const Plan plan = planWith(source, false);
            std::set<std::string> cells;
            const Layer& mod = *std::ranges::find(plan.ledger.stack.layers, mine_.name,
                                                  [](const Layer& layer) { return layer.info.name; });
            for (const auto& [key, change] : mod.changes.values) {
                const bool isAsBefore =
                    applied_ && applied_->changes.values.contains(key) && applied_->changes.values.at(key) == change;
                if (!isAsBefore && !change.formula.empty()) cells.insert(change.name);
            }
            const auto isMissed = [&](const Change& change) { return cells.contains(change.name()); };
            return std::ranges::any_of(plan.effects.values, isMissed) ? std::set<std::string>() : cells;
        } catch (const Error&) {
            return {};
        }
    }

    ModSourceEdit withValues(bool withFormulas) const {
        ModSourceEdit source = source_;
        std::set<std::string> given;
        for (const std::string& formula : withFormulas ? stack_.ownInfo().typedFormulas : std::vector<std::string>()) {
            std::set<std::string> cells = cellsGivenBy(formula);
            if (!cells.empty()) source.addLine(formula);
            given.merge(cells);
        }
        std::vector<ModValue> ofOptions = withChosenOptions(source_.read()).values;
        std::erase_if(ofOptions, [](const ModValue& line) { return line.folder.empty(); });
        for (const ModValue& value : mine_.values) {
            if (given.contains(value.shownName())) continue;
            // The lines of a chosen option's folder come last, so a value that one of them sets goes there.
            const auto winner = std::find_if(ofOptions.rbegin(), ofOptions.rend(), [&](const ModValue& line) {
                const std::string name = lowerCase(line.name);
                return matchesPattern(name, value.shownName()) || matchesPattern(name, value.name);
            });
            // In the mod's own code a value goes by its name, as one that is written by hand does.
            source.setValue(isInOwnCode(value)
                                ? ModValue{.name = value.shownName(), .value = value.value, .only = value.only}
                                : value,
                            winner == ofOptions.rend() ? "" : winner->folder);
        }
        source.notePlaces(mine_.madeOn);
        return source;
    }

    Plan planWith(const ModSourceEdit& source, bool onTop) const {
        const Preferences overOtherMods{{{"*", Prefer::New}}};
        ModsPlan planned =
            planApplyingMods(workspace_, {{source.read()}}, onTop || !applied_ ? overOtherMods : Preferences(),
                             feedback_, [&](Stack& stack) {
                                 stack.own() = staying_;
                                 stack.ownInfo().typedFormulas.clear();
                                 Layer* mod = applied_ ? stack.find(applied_->info.id()) : nullptr;
                                 if (!mod) return;
                                 for (const std::string& name : newDefaults_) mod->info.options.erase(name);
                                 if (onTop) std::rotate(mod, mod + 1, stack.layers.data() + stack.modCount());
                             });
        if (!planned.mismatches.empty()) fail("{}", planned.mismatches[0]);
        planned.plan.title = fmt::format("{}{}", kTitleOfSaving, mine_.name);
        planned.plan.notes.clear();
        return std::move(planned.plan);
    }

    /// A value that a new row only has from its model is not the user's choice.
    bool isSetByUser(const Change& change) const {
        if (change.holder != LayerInfo{LayerKind::Own}.title()) return false;
        const std::optional<ValueKey>& key = change.copies[0].key;
        return !key || stack_.own().values.contains(*key) ||
               std::ranges::count(mine_.values, change.name(), &ModValue::shownName) != 0;
    }

    /// What was written in the folder since it was applied may change the game, but not what the user has set.
    void requireSameGame(const Plan& plan) const {
        for (const Change& change : plan.effects.values) {
            const bool isChanged = change.before && change.after;
            if (isChanged && (isAsApplied_ || isSetByUser(change)))
                fail("{} would go from {} to {}", change.name(), change.beforeText(), change.afterText());
        }
        for (const auto& [key, script] : plan.ledger.scripts) {
            if (stack_.own().code.contains(key) && !script.leftOut.empty())
                fail("your code for {} does not fit beside the mod's. Make that change in the folder",
                     stack_.own().code.at(key).name);
        }
    }

    WorkspacePointer workspace_;
    const Stack& stack_;
    const Feedback& feedback_;
    ModSourceEdit source_;
    Mod mine_;
    ChangeSet staying_;
    std::vector<std::string> newDefaults_;
    const Layer* applied_ = nullptr;
    bool isAsApplied_ = false;
};

}  // namespace

bool wasSaveUndone(const Scope& scope, const std::string& mod) {
    const HistoryView history(scope);
    const auto lastSaveAmong = [&](const std::vector<ShipRecord>& ships) {
        uint64_t last = 0;
        for (const ShipRecord& ship : ships) {
            if (ship.title == fmt::format("{}{}", kTitleOfSaving, mod)) last = std::max(last, ship.number);
        }
        return last;
    };
    const uint64_t undone = lastSaveAmong(history.undoneShips());
    return undone != 0 && undone > lastSaveAmong(history.ships());
}

SavingPlan planSavingMod(const WorkspacePointer& workspace, const fs::path& folder, const Feedback& feedback) {
    return ModSaver(workspace, folder, feedback).run();
}

void noteTypedFormulas(Plan& plan, const std::vector<Assignment>& edits) {
    if (plan.changesNothing()) return;
    std::vector<std::string>& formulas = plan.ledger.stack.ownInfo().typedFormulas;
    for (const Assignment& edit : edits) {
        const bool isFormula = edit.action == Assignment::Action::Set && edit.file.empty() &&
                               edit.value.suits(DatumType::Number) && Expression(edit.value.text()).usesOld();
        if (!isFormula) continue;
        const std::string line = printable(edit.line());
        std::erase(formulas, line);
        formulas.push_back(line);
        if (formulas.size() > kFormulasRemembered) formulas.erase(formulas.begin());
    }
}

}  // namespace lupatch
