// Finds every number of a Lua script and gives it a name. One analysis serves both games: source text is compiled
// first, in such a way that each constant leads back to its place in the text.
//
// The analysis has five stages, and the header of each opens with an account of it.
//
//   1. flow.h            turns the instructions into a graph of where each value comes from and where it goes.
//   2. resolver.h        follows a value back through that graph to the places where it may start.
//   3. call_instances.h  finds the ways in which a call that the catalog knows can run.
//   4. catalog_match.h   gives the numbers of those calls, and of known fields, the catalog's names and roles.
//   5. naming.h          names every remaining number after the code around it.
//
// No script is refused for being hard to follow. The first four stages count their steps (budget.h) and fall back on
// cheaper methods, so at worst a number has a plainer name.
#pragma once

#include "lua/analysis/use.h"

namespace lupatch {

/// Every number of a Lua script, bytecode or source, each under a name that is unique in the script. Raises an Error
/// only if the script does not parse.
ScriptValues findValues(ByteView payload, std::string_view script, const Catalog& catalog);
ScriptValues findValues(const lua::Chunk& chunk, std::string_view script, const Catalog& catalog);

std::vector<MentionAtLine> findMentionsWithLines(const lua::Chunk& chunk);

/// Adds `.1`, `.2` to names that repeat. Where a scoring value and another number want one name, the first keeps it.
void makeNamesUnique(std::vector<Use>& uses);

}  // namespace lupatch
