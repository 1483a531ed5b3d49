// Parameters and steps that several commands share, so that they mean the same everywhere.
#pragma once

#include "app/ship.h"
#include "commands/commands.h"
#include "score/check.h"

namespace lupatch::cli {

using Count = Parameter::Count;

constexpr Parameter kGame{
    "GAME", "A game folder, one container, a zip or folder of Lua scripts, or a Kano rule folder", {}, Count::One};
constexpr Parameter kJson{"--json", "Print the result as JSON"};
constexpr Parameter kCatalog{"--catalog", "Also use the entries of this catalog; repeatable", "FILE", Count::Any};
constexpr Parameter kAll{"--all", "Let patterns and short names reach every number, not only scoring values"};
constexpr Parameter kOnly{"--only", "Only the copies in this container; a name or a pattern, repeatable", "CONTAINER",
                          Count::Any};
constexpr Parameter kExcept{"--except", "Not the copies in this container; repeatable", "CONTAINER", Count::Any};
constexpr Parameter kCompress{"--compress",
                              "Compress changed segments: known to load in x36 containers, untried in LUH"};
constexpr Parameter kLevel{"--level", "Compress with another block form, untried in x36 and in LUH: fast or best",
                           "LEVEL"};
constexpr Parameter kRetype{"--retype", "Let a whole number become a decimal, or the reverse"};

/// Adds the options of every command that ships.
std::vector<Parameter> withShipOptions(std::vector<Parameter> parameters);

FileFilter fileFilter(const Call& call);
lzx::Level lzxLevel(const Call& call);
lu::Compression compression(const Call& call);
Catalog catalogFor(const Call& call);

/// For reading. Warns of what cannot be read.
GamePointer openGame(Call& call, std::string_view parameter = "GAME");

/// NAME=VALUE arguments.
std::vector<Assignment> assignmentsOf(const Call& call, std::string_view parameter);
void warnAll(Console& console, const std::vector<std::string>& notes);

Json findingsJson(const std::vector<score::Finding>& findings);
Json numberJson(Number number);
Json copyJson(const Copy& copy);
/// One container by its name, several by their count.
std::string whereText(const std::vector<std::string>& files);

/// A game that is open for a command that ships. Unless it is a dry run or goes to --out, the game is locked before
/// it is read, so that no other process's edit is lost.
class Shipment {
public:
    explicit Shipment(Call& call) : Shipment(call, compression(call), call.has("--dry-run")) {}
    Shipment(Call& call, lu::Compression compression, bool dryRun);

    const Game& game() const { return *game_; }
    const HistoryView& history();

    /// Ships the plan as the options say and prints what changed. `extra` joins the JSON result.
    int finish(ShipPlan plan, const Json& extra = Json::object());
    /// The same for edits, with the findings about what they touch.
    int finish(const Edits& edits, ShipPlan plan);
    int finishWithFindings(ShipPlan plan, const std::vector<score::Finding>& findings);

private:
    Call& call_;
    lu::Compression compression_;
    bool dryRun_;
    std::optional<Writer> writer_;
    std::optional<HistoryView> view_;
    GamePointer game_;
};

Json changesJson(const std::vector<Change>& changes);
void printChanges(Console& console, const std::vector<ChangeSummary>& rows);

}  // namespace lupatch::cli
