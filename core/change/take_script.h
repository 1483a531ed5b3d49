// The opposite of computing: given what a script is to be, works out what one layer must hold to make it so. This is
// how an edited script, a packed one and one that another program changed all become change sets.
#pragma once

#include "change/compute.h"

namespace lupatch {

/// Stands for a value that no layer has written yet.
constexpr Place kNewPlace{UINT64_MAX, 0};

struct WantedScript {
    Payload payload;
    /// The identity of its values, if that is known. Otherwise they are followed from what the stack makes now.
    std::optional<std::vector<Place>> places;
    /// For bytecode that lupatch did not compile: keeps even its debug data and the order of its constants.
    bool keepsBytes = false;
    /// Goes into the changes that this makes.
    std::string takenFrom;
    std::vector<RowNote> rows;
    /// As its author wrote it. See change/authored_text.h. Without one, the layer keeps the text that it has.
    std::optional<std::string> text;
};

/// Changes the stack's layer of that kind so that the stack makes `wanted`, and returns what the stack then makes.
/// Changed numbers become value changes, and all else one code change. Layers below keep all that they hold, even if
/// it no longer shows. Layers above give up what would be in the way.
ComputedScript takeScript(Stack& stack, LayerKind kind, const ScriptKey& key, const Payload& original,
                          const WantedScript& wanted, ScriptComputer& computer, const Catalog& catalog);

/// The code change that leads from `below` to `wanted`, leaving out its changed values. None if the code is the same.
/// With the `text` of `wanted`, the patch has its author's comments and names.
std::optional<CodeChange> codeChangeBetween(const PlacedScript& below, const Payload& wanted, const Origins& origins,
                                            bool keepsBytes, ScriptComputer& computer,
                                            const std::optional<std::string>& text = {});

/// Whether the two have the same code, down to their comments, and differ at most in values.
bool differsOnlyInValues(const Payload& before, const Payload& after, ScriptComputer& computer);

/// Whether the two have the same statements and the same values, whatever their comments and layout.
bool hasSameMeaning(const Payload& one, const Payload& other);

/// About how many statements must be removed and added to make one script of the other.
size_t statementsBetween(const Payload& one, const Payload& other, ScriptComputer& computer);

/// Where each of `places` is in `earlier`.
Origins positionsIn(const std::vector<Place>& earlier, const std::vector<Place>& places);

}  // namespace lupatch
