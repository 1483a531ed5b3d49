#include "app/change_report.h"

#include "base/text.h"
#include "tables/names.h"

namespace lupatch {
namespace {

std::string labelOfReportedCell(const Cell& cell) {
    const std::string& row = cell.row->label.empty() ? cell.row->name : cell.row->label;
    const std::string& column = cell.heading().label.empty() ? cell.heading().name : cell.heading().label;
    if (cell.table->origin == Table::Origin::Text) return cell.row->label;
    // A row that is only a position, such as a combo step, says little by its name.
    const bool isScoringStep = !cell.row->hasKey && cell.hasOwnValue() && isScoring(cell.copies()[0].use->role);
    return isScoringStep ? cell.copies()[0].use->label : row + ": " + column;
}

std::vector<ReportedCopy> reportedCopiesIn(const std::vector<std::string>& files, std::optional<size_t> tick = {}) {
    std::vector<ReportedCopy> copies;
    for (const std::string& file : files) copies.push_back({file, tick});
    if (files.empty()) copies.push_back({{}, tick});
    return copies;
}

/// A patch without the fingerprints that say where its statements go.
std::string statementsOfPatch(std::string_view patch) {
    std::string statements;
    for (const std::string_view line : splitLines(patch)) {
        if (line.starts_with('+')) statements.append(line).append("\n");
        if (line.starts_with('-')) statements += "- (a statement or field of the game's is taken out)\n";
        if (line.starts_with("@@")) statements += "@@\n";
    }
    return statements;
}

std::optional<std::string> originalTextOf(const Game& game, const Copy& copy) {
    const Cell cell = game.tables().cellOf(copy);
    for (const Copy& known : cell.copies()) {
        if (known.use == copy.use && known.original) return shownText(known.original->datum());
    }
    return std::nullopt;
}

}  // namespace

ReportSection ReportBuilder::describe(ReportedChange& change) const {
    if (const std::optional<Cell> cell = findCell(game_, change.name)) {
        change.name = cell->name();
        change.label = cell->isLoose() ? cell->label() : labelOfReportedCell(*cell);
        if (cell->isLoose())
            return {ReportSection::Kind::Values, cell->use().group.empty() ? "Other numbers" : cell->use().group};
    }
    const Table* table = tableInName(game_, change.name);
    if (!table) return {ReportSection::Kind::Values, "Other numbers"};
    return {table->origin == Table::Origin::Text ? ReportSection::Kind::Text : ReportSection::Kind::Values,
            table->label};
}

void ReportBuilder::add(const ReportSection& section, ReportedChange change) {
    const auto [position, isNewSection] = sectionOf_.try_emplace({section.kind, section.title}, report_.size());
    if (isNewSection) report_.push_back(section);
    std::vector<ReportedChange>& changes = report_[position->second].changes;
    const auto [row, isNewRow] = rowOf_.try_emplace(
        {position->second, {change.name, change.before, change.after, change.remark, change.diff}}, changes.size());
    if (isNewRow) {
        changes.push_back(std::move(change));
    } else {
        std::ranges::move(change.copies, std::back_inserter(changes[row->second].copies));
    }
}

void ReportBuilder::addValue(ReportedChange change) {
    const ReportSection section = describe(change);
    add(section, std::move(change));
}

void ReportBuilder::addCode(ReportedChange change) {
    add({ReportSection::Kind::Code, "Code"}, std::move(change));
}

void ReportBuilder::addValueOfCode(ReportedChange change) {
    describe(change);
    add({ReportSection::Kind::ValuesOfCode, "Values in that code"}, std::move(change));
}

ChangeReport ReportBuilder::finish() {
    std::ranges::stable_sort(report_, {}, &ReportSection::kind);
    for (ReportSection& section : report_)
        std::ranges::stable_sort(section.changes, naturalLess, &ReportedChange::name);
    return std::move(report_);
}

ReportedChange reportedChangeOf(const ValueEffect& effect) {
    return {.name = effect.cell.empty() ? effect.name : effect.cell,
            .before = effect.before ? std::optional(effect.beforeText) : std::nullopt,
            .after = effect.after ? std::optional(effect.afterText) : std::nullopt,
            .remark = effect.holder.empty() ? "" : "was set by " + effect.holder,
            .copies = {{effect.file}}};
}

ChangeReport reportOfEffects(const Game& game, const Effects& effects) {
    ReportBuilder builder(game);
    for (const ValueEffect& effect : effects.values) builder.addValue(reportedChangeOf(effect));
    for (const CodeEffect& code : effects.code)
        builder.addCode({.name = code.script, .diff = code.diff, .copies = reportedCopiesIn(code.files)});
    return builder.finish();
}

ChangeReport reportOfShip(const Game& game, const ShipRecord& ship, bool reversed) {
    ReportBuilder builder(game);
    for (const ShippedValue& value : ship.values) {
        builder.addValue({.name = value.cell.empty() ? value.name : value.cell,
                          .before = reversed ? value.after : value.before,
                          .after = reversed ? value.before : value.after,
                          .copies = std::vector<ReportedCopy>(std::min(value.copies, game.files().size()))});
    }
    for (const ShippedCode& code : ship.code)
        builder.addCode({.name = code.script, .label = reversed ? "This is taken back" : "", .diff = code.diff});
    return builder.finish();
}

ChangeReport reportOfMod(const Game& game, const Mod& mod) {
    ReportBuilder builder(game);
    size_t tick = 0;
    for (const ModValue& value : mod.values) {
        const std::string original = value.original ? value.original->text() : "";
        builder.addValue({.name = value.cell.empty() ? value.name : value.cell,
                          .before = value.adds ? std::nullopt : std::optional(original),
                          .after = value.value,
                          .remark = value.only.empty() ? "" : "only in " + listSome(value.only),
                          .copies = {{{}, tick++}}});
    }
    for (const ModPatch& patch : mod.patches) {
        builder.addCode({.name = patch.script,
                         .remark = patch.only.empty() ? "" : "only in " + listSome(patch.only),
                         .diff = statementsOfPatch(patch.text),
                         .copies = {{{}, tick++}}});
    }
    return builder.finish();
}

ChangeReport reportOfInstalledMod(const Workspace& workspace, const LayerInfo& mod) {
    const Game& game = workspace.game();
    const Stack& stack = workspace.ledger().stack;
    const auto layer = std::ranges::find(stack.layers, mod, &Layer::info);
    if (layer == stack.layers.end()) return {};
    const std::map<ScriptKey, ScriptClaims> claims = mod.enabled ? claimsOf(stack) : decltype(claims)();
    ReportBuilder builder(game);
    ValuesByKey values(game);
    for (const auto& [key, change] : layer->changes.values) {
        ReportedChange reported{.name = change.name,
                                .after = change.formula.empty() ? shownText(change.value) : change.formula,
                                .copies = {{key.file}}};
        if (const std::optional<Copy> copy = values.findCopy(key)) {
            reported.name = game.tables().cellOf(*copy).name();
            reported.before = originalTextOf(game, *copy);
        }
        if (mod.enabled) {
            const ValueClaims& onValue = claims.at(key).values.at(key.place);
            if (!countsTowards(onValue, {&layer->info, &change}))
                reported.remark = "overridden by " + winnerOf(onValue)->layer->title();
        }
        builder.addValue(std::move(reported));
    }
    for (const auto& [key, change] : layer->changes.code) {
        builder.addCode(
            {.name = change.name, .diff = statementsOfPatch(change.patch.value_or("")), .copies = {{key.file}}});
    }
    return builder.finish();
}

}  // namespace lupatch
