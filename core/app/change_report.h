// Changes arranged for people to read: by table, under their cells' names, with the copies of each value together.
#pragma once

#include "app/effects.h"
#include "app/workspace.h"
#include "mods/mod.h"
#include "tables/cell.h"

namespace lupatch {

/// Which parts of a report the user has chosen, by the numbers that its copies carry.
using Ticks = std::vector<bool>;

struct ReportSection {
    /// In the order in which they are shown.
    enum class Kind : uint8_t { Mods, Values, Text, Code, Following };

    Kind kind = Kind::Values;
    std::string title;
    std::vector<Change> changes;
};

using ChangeReport = std::vector<ReportSection>;

class ReportBuilder {
public:
    /// The game gives the tables and the labels. The changes need not be of that very game.
    explicit ReportBuilder(const Game& game) : game_(game) {}

    /// The change may have its script name, and is reported under its cell's. Changes that differ only in their copies
    /// become one.
    void addValue(Change change);
    void addCode(Change change);
    /// One that comes, goes or changes because code or the list of mods does.
    void addValueThatFollows(Change change);
    void addModChoice(Change change);
    ChangeReport finish();

private:
    /// Gives the change its label, and returns the section that it belongs in.
    ReportSection describe(Change& change);
    void add(const ReportSection& section, Change change);

    const Game& game_;
    ChangeReport report_;
    /// By their names, the cells that are listed in the order of their table.
    std::map<std::string, Cell> cells_;
    std::map<std::pair<ReportSection::Kind, std::string>, size_t> sectionOf_;
};

ChangeReport reportOfEffects(const Game& game, const Effects& effects);
/// Forwards, or as undoing it would be.
ChangeReport reportOfShip(const Game& game, const ShipRecord& ship, bool reversed);
/// Its ticks are those that `chosenPartOf` takes.
ChangeReport reportOfMod(const Game& game, const Mod& mod);
/// All that an installed mod wants, whether or not it wins.
ChangeReport reportOfInstalledMod(const Workspace& workspace, const LayerInfo& mod);

}  // namespace lupatch
