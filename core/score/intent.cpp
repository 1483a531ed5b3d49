#include "score/intent.h"

namespace lupatch::score {

double ThresholdPast::intentOf(const Copy& copy, const Edits& edits, bool isOnlyCopy) const {
    const double original = copy.original->value.asDouble();
    const auto shipped = ships.find(copy.use->name);
    const auto proposed = proposals.find(copy.use->name);
    std::vector<Shipped> changes = shipped == ships.end() ? std::vector<Shipped>() : shipped->second;
    double value = edits.valueOf(copy).asDouble();
    if (edits.has(copy)) changes.push_back({copy.use->value.asDouble(), value});

    // Going back in time, each stretch between two balancings adds the factor by which the user moved the value in it.
    double intent = 1;
    double endOfStretch = value;
    for (size_t i = changes.size(); i-- > 0;) {
        const Shipped& change = changes[i];
        // Nothing counts from before the value was last put back, which a restore does without listing it.
        if (value == original && !(change.byBalance && change.after == original)) break;
        // Such a change was to another copy. An only copy can differ from what was shipped through another program.
        if (change.after != value && !isOnlyCopy) continue;
        if (change.byBalance && change.after > 0) {
            intent *= endOfStretch / change.after;
            endOfStretch = change.before;
        } else if (proposed != proposals.end() && change.after > 0 && proposed->second.contains(change.after)) {
            return intent * endOfStretch / change.after * proposed->second.at(change.after);
        }
        value = change.before;
    }
    return intent * endOfStretch / original;
}

}  // namespace lupatch::score
