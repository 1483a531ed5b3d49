#include "app/change_report.h"

#include "app/authored_code.h"
#include "base/text.h"
#include "change/record_claims.h"
#include "game/texture_list.h"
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

/// As AssetId::name gives it, or that of a file which a mod adds.
bool isAssetName(std::string_view name) {
    const std::string last(name.substr(name.rfind('.') + 1));
    return lowerCase(last) == "lu" || lowerCase(last) == "cu" ||
           (!name.starts_with("text.") && last.size() == 8 && hashAtStartOf(last));
}

std::optional<ShownValue> originalValueOf(const Game& game, const Copy& copy) {
    const Cell cell = game.tables().cellOf(copy);
    for (const Copy& known : cell.copies()) {
        if (known.use == copy.use && known.original) return ShownValue{shownText(known.original->datum())};
    }
    return std::nullopt;
}

}  // namespace

ReportSection ReportBuilder::describe(Change& change) {
    if (const std::optional<Cell> cell = findCell(game_, change.name())) {
        change.cell = cell->name();
        change.label = cell->isLoose() ? cell->label() : labelOfReportedCell(*cell);
        if (cell->isLoose())
            return {ReportSection::Kind::Values, cell->use().group.empty() ? "Other numbers" : cell->use().group};
        if (cell->table->origin != Table::Origin::Text) cells_.emplace(change.cell, *cell);
    }
    if (isAssetName(change.name())) return {ReportSection::Kind::Values, "Textures, records and files"};
    const Table* table = tableInName(game_, change.name());
    if (!table) return {ReportSection::Kind::Values, "Other numbers"};
    return {table->origin == Table::Origin::Text ? ReportSection::Kind::Text : ReportSection::Kind::Values,
            table->label};
}

void ReportBuilder::add(const ReportSection& section, Change change) {
    const auto [position, isNewSection] = sectionOf_.try_emplace({section.kind, section.title}, report_.size());
    if (isNewSection) report_.push_back(section);
    if (!change.holder.empty()) change.remark = "was set by " + change.holder;
    report_[position->second].changes.push_back(std::move(change));
}

void ReportBuilder::addValue(Change change) {
    const ReportSection section = describe(change);
    add(section, std::move(change));
}

void ReportBuilder::addCode(Change change) {
    add({ReportSection::Kind::Code, "Code"}, std::move(change));
}

void ReportBuilder::addValueThatFollows(Change change) {
    describe(change);
    add({ReportSection::Kind::Following, "What follows"}, std::move(change));
}

void ReportBuilder::addModChoice(Change change) {
    add({ReportSection::Kind::Mods, "Mods"}, std::move(change));
}

ChangeReport ReportBuilder::finish() {
    std::ranges::stable_sort(report_, {}, &ReportSection::kind);
    for (ReportSection& section : report_) {
        section.changes = withCopiesJoined(std::move(section.changes));
        std::ranges::stable_sort(section.changes, naturalLess, &Change::name);
        // Bronze comes before silver, and a level before its challenges.
        std::ranges::stable_sort(section.changes, {}, [&](const Change& change) {
            const auto cell = cells_.find(change.name());
            if (cell == cells_.end()) return std::tuple(true, std::string_view(), ptrdiff_t{0}, size_t{0});
            const auto [table, row, column] = cell->second;
            return std::tuple(false, std::string_view(table->name), row - table->rows.data(), column);
        });
    }
    return std::move(report_);
}

ChangeReport reportOfEffects(const Game& game, const Effects& effects) {
    ReportBuilder builder(game);
    for (const Change& change : effects.values) builder.addValue(change);
    for (const Change& change : effects.code) builder.addCode(change);
    return builder.finish();
}

ChangeReport reportOfShip(const Game& game, const ShipRecord& ship, bool reversed) {
    ReportBuilder builder(game);
    for (const Change& change : ship.values) builder.addValue(reversed ? change.reversed() : change);
    for (Change change : ship.code) {
        if (reversed) change.label = "This is taken back";
        builder.addCode(std::move(change));
    }
    return builder.finish();
}

ChangeReport reportOfMod(const Game& game, const Mod& mod) {
    ReportBuilder builder(game);
    size_t tick = 0;
    for (const ModValue& value : mod.values) {
        const ShownValue original{value.original ? value.original->text() : ""};
        builder.addValue({.scriptName = value.name,
                          .cell = value.cell,
                          .before = value.adds ? std::nullopt : std::optional(original),
                          .after = ShownValue{value.value},
                          .remark = value.only.empty() ? "" : "only in " + listSome(value.only),
                          .copies = {{{}, tick++}}});
    }
    for (const ModPatch& patch : mod.patches) {
        builder.addCode({.scriptName = patch.script,
                         .diff = patch.asLua(),
                         .remark = patch.only.empty() ? "" : "only in " + listSome(patch.only),
                         .copies = {{{}, tick++}}});
    }
    for (const ModRow& row : mod.rows) {
        Change change{.scriptName = row.name, .after = ShownValue{"like " + row.model}, .copies = {{{}, tick++}}};
        (row.model.empty() ? change.after : change.before).reset();
        builder.addValue(std::move(change));
    }
    for (const ModAsset& asset : mod.assets) {
        builder.addValue({.scriptName = asset.id.name(),
                          .before = ShownValue{"original"},
                          .after = ShownValue{asset.file},
                          .remark = asset.only.empty() ? "" : "only in " + listSome(asset.only),
                          .copies = {{{}, tick++}}});
    }
    for (const ModFile& file : mod.files) {
        builder.addValue({.scriptName = file.bareName(),
                          .before = std::nullopt,
                          .after = ShownValue{file.file},
                          .copies = {{{}, tick++}}});
    }
    return builder.finish();
}

ChangeReport reportOfInstalledMod(const Workspace& workspace, const LayerInfo& mod) {
    const Game& game = workspace.game();
    const Stack& stack = workspace.ledger().stack;
    const auto layer = std::ranges::find(stack.layers, mod.id(), [](const Layer& one) { return one.info.id(); });
    if (layer == stack.layers.end()) return {};
    const bool isOn = layer->info.enabled;
    const std::map<ScriptKey, ScriptClaims> claims = isOn ? claimsOf(stack) : decltype(claims)();
    ReportBuilder builder(game);
    ValuesByKey values(game);
    for (const auto& [key, change] : layer->changes.values) {
        Change reported{.scriptName = change.name,
                        .after = ShownValue{change.formula.empty() ? shownText(change.value) : change.formula},
                        .copies = {{key.file}}};
        const std::optional<Copy> copy = values.findCopy(key);
        if (copy) {
            reported.cell = game.tables().cellOf(*copy).name();
            reported.before = originalValueOf(game, *copy);
        }
        if (isOn && !copy) reported.remark = "its row is gone";
        if (isOn && copy) {
            const ValueClaims& onValue = claims.at(key).values.at(key.place);
            const std::vector<bool> counts = findCountingClaims(onValue);
            const auto own = std::ranges::find(onValue, &layer->info, &Claim<ValueChange>::layer) - onValue.begin();
            const auto winner = std::ranges::find(counts, true) - counts.begin();
            if (!counts[own] && winner < std::ssize(counts))
                reported.remark = "overridden by " + onValue[winner].layer->title();
        }
        builder.addValue(std::move(reported));
    }
    const RecordWinners winners = recordWinnersOf(stack);
    for (const auto& [key, change] : layer->changes.records) {
        const bool loses = isOn && winners.at(key).change->bytes != change.bytes;
        builder.addValue({.scriptName = change.name,
                          .before = key.isWholeFile() ? std::nullopt : std::optional(ShownValue{"original"}),
                          .after = ShownValue{versionText(&change)},
                          .remark = loses ? "overridden by " + winners.at(key).layer->title() : "",
                          .copies = {{key.file}}});
    }
    for (Change& change : codeOfInstalledMod(workspace, *layer)) builder.addCode(std::move(change));
    return builder.finish();
}

}  // namespace lupatch
