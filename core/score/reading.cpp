#include "score/reading.h"

namespace lupatch::score {

Reading Reading::original() const {
    Reading reading = *this;
    reading.isOriginal_ = true;
    return reading;
}

const Copy& Reading::copyOf(const Cell& cell) const {
    // Nearly always the copies agree, and the editor reads hundreds of values after each key.
    if (cell.copies().size() == 1) return cell.copies().front();
    const auto agreesWithFirst = [&, first = edits_->valueOf(cell.copies().front())](const Copy& copy) {
        return !copy.use->isComputed() && edits_->valueOf(copy) == first;
    };
    if (prefer_.only.empty() && prefer_.except.empty() && std::ranges::all_of(cell.copies(), agreesWithFirst))
        return cell.copies().front();

    const auto admitted = [&](const Copy& copy) { return prefer_.admits(copy.file->name); };
    const bool narrowed = std::ranges::any_of(cell.copies(), admitted);
    const Copy* chosen = &cell.copies().front();
    size_t most = 0;
    std::map<std::string, std::pair<const Copy*, size_t>> votes;
    for (const Copy& copy : cell.copies()) {
        if (narrowed && !admitted(copy)) continue;
        const std::string text = copy.use->isComputed() ? "" : edits_->valueOf(copy).text();
        auto& [first, count] = votes.try_emplace(text, &copy, 0).first->second;
        if (++count <= most) continue;
        most = count;
        chosen = first;
    }
    if (votes.size() > 1) {
        notes_.insert(fmt::format("the copies of {} differ; used {} from {}", cell.name(),
                                  edits_->valueOf(*chosen).text(), chosen->file->name));
    }
    return *chosen;
}

std::optional<double> Reading::of(const Cell& cell) const {
    const Copy& copy = copyOf(cell);
    const Use* use = isOriginal_ ? copy.original : copy.use;
    if (!use || use->isComputed()) return std::nullopt;
    return (isOriginal_ ? use->value : edits_->valueOf(copy)).asDouble();
}

std::optional<double> Reading::of(std::string_view scriptName) const {
    const std::optional<Cell> cell = game_->tables().numbers().find(scriptName);
    return cell ? of(*cell) : std::nullopt;
}

}  // namespace lupatch::score
