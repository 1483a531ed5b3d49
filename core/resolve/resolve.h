// From operations, as their authors wrote them, to change sets.
//
// What a list of layers resolves to depends on the originals and on that list alone, so the same list gives the same
// bytes however one got there. Each layer keeps its result together with what it was resolved over. That is only a
// cache, which spares most ships the work, and lets `undo` and `restore` do without reading the game.
#pragma once

#include "resolve/originals.h"
#include "resolve/remarks.h"

namespace lupatch {

/// Brings the changes of every layer up to date. Returns the remarks on each mod that it has resolved, by its id.
std::map<std::string, Remarks> resolve(Stack& stack, Originals& originals);

/// The conflicts that a mod was chosen to lose, in words that hold for any copy of the game.
std::map<std::string, YieldsTo> choicesOf(const Layer& layer);
/// They take effect when the layer is next resolved.
void setChoices(Layer& layer, std::map<std::string, YieldsTo> choices);

/// For files whose originals have been replaced: drops what the layer's operations came to there, but not the user's
/// choices, so that `resolve` works it all out again.
void forgetResolved(Layer& layer, const std::set<std::string>& files);

}  // namespace lupatch
