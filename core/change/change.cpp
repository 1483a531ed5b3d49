#include "change/change.h"

#include <array>

namespace lupatch {

std::vector<std::string> Change::files() const {
    std::vector<std::string> names;
    for (const ChangedCopy& copy : copies) names.push_back(copy.file);
    return names;
}

Change Change::reversed() const {
    Change undoing = *this;
    std::swap(undoing.before, undoing.after);
    return undoing;
}

std::vector<Change> withCopiesJoined(std::vector<Change> changes) {
    const auto textOf = [](const std::optional<ShownValue>& value) { return value ? "=" + value->text : ""; };
    std::vector<Change> joined;
    std::map<std::array<std::string, 6>, size_t> positionOf;
    for (Change& change : changes) {
        const auto [position, isNew] = positionOf.try_emplace(
            {change.name(), textOf(change.before), textOf(change.after), change.diff, change.holder, change.remark},
            joined.size());
        if (isNew) {
            joined.push_back(std::move(change));
        } else {
            std::ranges::move(change.copies, std::back_inserter(joined[position->second].copies));
        }
    }
    return joined;
}

}  // namespace lupatch
