#include "app/inputs.h"

#include "base/text.h"

namespace lupatch {
namespace {

bool asksForOriginal(const Input& input) {
    return !input.isExact && trim(input.text) == "original";
}

/// A value for a whole selection passes over blank and inherited cells, as a pattern does.
bool fillsCell(const Session& session, const Input& input, const InputOptions& options) {
    const Cell& cell = input.cell;
    const std::string_view typed = trim(input.text);
    if (options.meantFor || typed.empty() || asksForOriginal(input) || cell.isLoose()) return false;
    if (cell.hasOwnValue()) return typed == "nil" && !input.isExact && cell.type() && cell.type() != DatumType::Text;
    // A block that is pasted back holds what its inherited cells showed.
    return !input.isExact || cell.copies().empty() || input.text != shownText(cell.copies()[0], session.edits());
}

/// Empty if the input can be tried.
std::string whyNotSettable(const Session& session, const Provenance& provenance, const Input& input,
                           const InputOptions& options) {
    const Cell& cell = input.cell;
    if (cell.copies().empty()) return "not written by the script";
    if (cell.isInherited()) return "inherited, with no value of its own in that level";
    if (!input.isExact && cell.type() != DatumType::Text && trim(input.text) == "nil")
        return "only taken out by itself, in a row of a table";
    if (!cell.type()) return "computed by the script";
    const auto isTicked = [&](const Copy& copy) { return session.isTicked(copy); };
    if (std::ranges::none_of(cell.copies(), isTicked)) return "no copy is ticked";
    if (asksForOriginal(input)) {
        const Copy& copy = cell.copies()[0];
        const bool hasOne = copy.original || cell.type() == DatumType::Text || provenance.originalOfAdded(copy);
        return hasOne ? "" : "added, so it has no original";
    }
    if (options.meantFor && cell.type() != options.meantFor)
        return fmt::format("not of the type {}", typeName(*options.meantFor));
    return options.meantFor && cell.copies()[0].isProtected() ? "a hash or an identifier" : "";
}

std::string formulaFor(std::string_view typed, bool rounds) {
    // People who come from a spreadsheet start a formula with this.
    if (typed.starts_with('=')) typed = trim(typed.substr(1));
    return rounds && typed != "original" ? "round(" + Expression(typed).text() + ")" : std::string(typed);
}

NewValue newValueFrom(const Session& session, const Input& input, const InputOptions& options) {
    const Copy& copy = input.cell.copies()[0];
    const DatumType type = copy.use->type;
    if (type == DatumType::Number) {
        const bool isWhole = session.edits().valueOf(copy).kind() == Kind::Integer && !options.retypes;
        return NewValue(formulaFor(trim(input.text), isWhole && options.rounds));
    }
    const bool isLiteral =
        type == DatumType::Text ? !asksForOriginal(input) : type == DatumType::String && input.isExact;
    return isLiteral ? NewValue::of({DatumType::Text, input.text}) : NewValue(input.text);
}

std::vector<Assignment> assignmentsFor(const Session& session, const Input& input, const InputOptions& options) {
    const Assignment toAll{input.cell.name(), newValueFrom(session, input, options)};
    std::vector<Assignment> toTicked;
    for (const Copy& copy : input.cell.copies()) {
        if (session.isTicked(copy)) toTicked.push_back({toAll.target, toAll.value, {}, copy.file->name});
    }
    return toTicked.size() == input.cell.copies().size() ? std::vector{toAll} : toTicked;
}

InputOutcome refusalOf(const Cell& cell, const Error& error) {
    const std::string prefix = cell.name() + ": ";
    const std::string_view message = error.what();
    return {InputOutcome::Result::Refused, std::string(message.substr(message.starts_with(prefix) ? prefix.size() : 0)),
            error.remedy()};
}

bool isToBeSet(const InputOutcome& outcome) {
    return outcome.result == InputOutcome::Result::Same;
}

/// Sets the inputs that are neither skipped nor refused. With an Error it sets none.
void assignTogether(const Session& session, const std::vector<Input>& inputs, const InputOptions& options,
                    const AssignOptions& how, Trial& trial) {
    std::vector<Assignment> assignments;
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (isToBeSet(trial.outcomes[i]))
            std::ranges::move(assignmentsFor(session, inputs[i], options), std::back_inserter(assignments));
    }
    trial.notes = assign(session.game(), assignments, how, trial.edits);
}

void markRefused(const Session& session, const std::vector<Input>& inputs, const InputOptions& options,
                 const AssignOptions& how, Trial& trial) {
    Edits scratch = session.edits();
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (!isToBeSet(trial.outcomes[i])) continue;
        try {
            assign(session.game(), assignmentsFor(session, inputs[i], options), how, scratch);
        } catch (const Error& error) {
            trial.outcomes[i] = refusalOf(inputs[i].cell, error);
        }
    }
}

}  // namespace

std::optional<size_t> Trial::firstRefused() const {
    const auto refused = std::ranges::find(outcomes, InputOutcome::Result::Refused, &InputOutcome::result);
    return refused == outcomes.end() ? std::nullopt : std::optional<size_t>(refused - outcomes.begin());
}

std::string Trial::summary() const {
    const auto countOf = [&](InputOutcome::Result result) {
        return std::ranges::count(outcomes, result, &InputOutcome::result);
    };
    std::string words = fmt::format("{} changed.", countOf(InputOutcome::Result::Changed));
    if (const auto same = countOf(InputOutcome::Result::Same)) words += fmt::format(" {} the same as before.", same);
    if (const auto refused = countOf(InputOutcome::Result::Refused)) words += fmt::format(" {} refused.", refused);
    std::map<std::string_view, size_t> skipped;
    for (const InputOutcome& outcome : outcomes) {
        if (outcome.result == InputOutcome::Result::Skipped) ++skipped[outcome.why];
    }
    for (const auto& [why, count] : skipped) words += fmt::format(" {} skipped: {}.", count, why);
    return words;
}

Trial tryInputs(const Session& session, const std::vector<Input>& inputs, const InputOptions& options) {
    const Provenance provenance = session.provenance();
    const AssignOptions how{.retype = options.retypes, .provenance = provenance};
    Trial trial{.edits = session.edits(), .outcomes = std::vector<InputOutcome>(inputs.size())};
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (fillsCell(session, inputs[i], options)) {
            const bool isWords = inputs[i].cell.table->origin == Table::Origin::Text;
            trial.fills.push_back({inputs[i].cell.name(), isWords ? NewValue::of({DatumType::Text, inputs[i].text})
                                                                  : NewValue(inputs[i].text)});
            trial.outcomes[i].result = InputOutcome::Result::Changed;
        } else if (std::string why = whyNotSettable(session, provenance, inputs[i], options); !why.empty())
            trial.outcomes[i] = {inputs.size() == 1 ? InputOutcome::Result::Refused : InputOutcome::Result::Skipped,
                                 why};
    }
    try {
        assignTogether(session, inputs, options, how, trial);
    } catch (const Error&) {
        markRefused(session, inputs, options, how, trial);
        try {
            assignTogether(session, inputs, options, how, trial);
        } catch (const Error& clash) {
            // Each is fine alone, but two cells that are one literal cannot get two values.
            *std::ranges::find_if(trial.outcomes, isToBeSet) = {InputOutcome::Result::Refused, clash.what()};
        }
    }
    for (size_t i = 0; i < inputs.size(); ++i) {
        const auto differs = [&](const Copy& copy) {
            return trial.edits.datumOf(copy) != session.edits().datumOf(copy);
        };
        if (isToBeSet(trial.outcomes[i]) && std::ranges::any_of(inputs[i].cell.copies(), differs))
            trial.outcomes[i].result = InputOutcome::Result::Changed;
    }
    return trial;
}

std::vector<std::string> commitTrial(Session& session, const Trial& trial) {
    std::vector<std::string> notes = trial.notes;
    if (trial.fills.empty()) {
        session.commit(trial.edits);
    } else {
        std::ranges::move(session.edit(trial.edits, trial.fills), std::back_inserter(notes));
    }
    return notes;
}

}  // namespace lupatch
