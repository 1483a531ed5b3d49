// Parameters and steps that several commands share, so that they mean the same everywhere.
#pragma once

#include "app/workspace.h"
#include "change/assignment.h"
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
constexpr Parameter kWhere{"--where", "Only the rows where COLUMN=PATTERN holds, or with !=, < or >; repeatable",
                           "CONDITION", Count::Any};
constexpr Parameter kCompress{"--compress",
                              "Compress changed segments: known to load in x36 containers, untried in LUH"};
constexpr Parameter kLevel{"--level", "Compress with another block form, untried in x36 and in LUH: fast or best",
                           "LEVEL"};
constexpr Parameter kRetype{"--retype", "Let a whole number become a decimal, or the reverse"};

FileFilter fileFilter(const Call& call);
lzx::Level lzxLevel(const Call& call);
lu::Compression compression(const Call& call);
Catalog catalogFor(const Call& call);

/// For reading. Warns of what cannot be read.
WorkspacePointer openWorkspace(Call& call, std::string_view parameter = "GAME");
GamePointer openGame(Call& call, std::string_view parameter = "GAME");
void warnOfProblems(Console& console, const Game& game);

/// NAME=VALUE arguments.
std::vector<Assignment> assignmentsOf(const Call& call, std::string_view parameter);
std::vector<RowCondition> conditionsOf(const Call& call);
void warnAll(Console& console, const std::vector<std::string>& notes);

Json findingsJson(const std::vector<score::Finding>& findings);
Json numberJson(Number number);
/// A number, a boolean or a string.
Json datumJson(const Datum& value);
/// A number's kind, or else the value's type.
std::string_view kindText(const Datum& value);
Json copyJson(const Game& game, const Copy& copy);
/// One container by its name, several by their count.
std::string whereText(const std::vector<std::string>& files);

}  // namespace lupatch::cli
