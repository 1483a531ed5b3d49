#include "state/value_list.h"

#include "base/text.h"

namespace lupatch::gui {
namespace {

/// Lower is better; none for no match. `rowWords` is what else the value is known by.
std::optional<int> searchRank(const Value& value, std::string_view rowWords, const std::string& search,
                              const std::vector<std::string>& patterns) {
    if (value.name() == search || rowWords.starts_with(search + " ")) return 0;
    int rank = value.name().starts_with(search + ".") ? 1 : 2;
    for (const std::string& pattern : patterns) {
        if (matchesPattern(pattern, value.name())) continue;
        const bool isInLabel =
            matchesPattern(pattern, value.use().label) || matchesPattern(pattern, value.use().hashName);
        if (!isInLabel && !matchesPattern(pattern, rowWords)) return std::nullopt;
        rank = std::max(rank, isInLabel ? 3 : 4);
    }
    return rank;
}

/// For each of the game's values, its cell's name and then the words of its row, such as a bear's faction.
std::vector<std::string> rowWordsOf(const Game& game) {
    std::vector<std::string> all;
    for (const Value& value : game.values()) {
        std::string& words = all.emplace_back();
        const std::optional<Cell> cell = game.tables().cellOf(value.copies[0]);
        if (!cell) continue;
        words = fmt::format("{} {} {}", cell->name(), cell->heading().label, cell->row->label);
        for (const TableCell& other : cell->row->cells) {
            const DatumType type = other.copies.empty() ? DatumType::Number : other.copies[0].use->type;
            if (type == DatumType::Symbol || type == DatumType::String)
                words.append(" ").append(other.copies[0].use->text);
        }
    }
    return all;
}

ValueList::Group groupFrom(std::string name, const std::map<std::string_view, size_t>& scripts) {
    ValueList::Group group{std::move(name), 0, {scripts.begin(), scripts.end()}};
    for (const auto& script : scripts) group.count += script.second;
    std::ranges::sort(group.scripts, naturalLess, [](const auto& script) -> std::string_view { return script.first; });
    return group;
}

}  // namespace

void ValueList::setGame(const Game& game) {
    std::set<const Value*> kept;
    for (const Value* value : selected_) kept.insert(game.find(value->name()));
    kept.erase(nullptr);
    selected_ = std::move(kept);
    current_ = current_ ? game.find(current_->name()) : nullptr;
    built_.reset();
    rowWords_.clear();
    rows_.clear();

    std::map<std::pair<size_t, std::string>, std::map<std::string_view, size_t>> byGroup;
    std::map<std::string_view, size_t> everything;
    for (const Value& value : game.values()) {
        const std::string& group = value.use().group;
        ++everything[value.copies[0].script->name];
        if (!group.empty()) ++byGroup[{game.catalog().rankOfGroup(group), group}][value.copies[0].script->name];
    }
    groups_.clear();
    for (const auto& [key, scripts] : byGroup) groups_.push_back(groupFrom(key.second, scripts));
    groups_.push_back(groupFrom("All numbers", everything));
    if (game.scoringValues().empty() && query.show == Query::Show::Scoring) query.show = Query::Show::Everything;
}

bool ValueList::admits(const Value& value, const Session& session) const {
    if (!query.script.empty() && value.copies[0].script->name != query.script) return false;
    switch (query.show) {
        case Query::Show::Scoring: return value.isScoring();
        case Query::Show::Group: return value.use().group == query.group;
        case Query::Show::Changed:
            return std::ranges::any_of(value.copies,
                                       [&](const Copy& copy) { return copy.isChanged() || session.edits().has(copy); });
        default: return true;
    }
}

void ValueList::sort(const Session& session) {
    const auto amount = [&](const Value* value) {
        const Copy& copy = value->copies[0];
        if (query.sortBy == Column::Copies) return static_cast<double>(value->copies.size());
        if (query.sortBy == Column::Kind) return static_cast<double>(session.edits().valueOf(copy).kind());
        return (query.sortBy == Column::Original && copy.original ? copy.original->value
                                                                  : session.edits().valueOf(copy))
            .asDouble();
    };
    std::ranges::stable_sort(rows_, [&](const Value* a, const Value* b) {
        if (query.descending) std::swap(a, b);
        if (query.sortBy == Column::Label) return naturalLess(a->use().label, b->use().label);
        return query.sortBy == Column::Name ? naturalLess(a->name(), b->name())
                                            : std::strong_order(amount(a), amount(b)) == std::strong_ordering::less;
    });
}

void ValueList::refresh(const Session& session) {
    const size_t pending = query.show == Query::Show::Changed ? session.pendingCount() : 0;
    if (built_ == query && builtPending_ == pending) return;
    built_ = query;
    builtPending_ = pending;

    const std::string search = lowerCase(trim(query.search));
    std::vector<std::string> patterns;
    for (const std::string_view word : split(search, ' '))
        patterns.push_back(isPattern(word) ? std::string(word) : fmt::format("*{}*", word));
    if (!search.empty() && rowWords_.size() != session.game().values().size()) rowWords_ = rowWordsOf(session.game());
    std::unordered_map<const Value*, int> ranks;
    rows_.clear();
    for (const Value& value : session.game().values()) {
        const auto rank = search.empty()
                              ? std::nullopt
                              : searchRank(value, rowWords_[&value - session.game().values().data()], search, patterns);
        if (rank)
            ranks[&value] = (value.isScoring() || rank == 0 ? 0 : 10) + (query.sortBy ? std::min(*rank, 1) : *rank);
        if (search.empty() ? admits(value, session) : rank.has_value()) rows_.push_back(&value);
    }
    if (query.sortBy) sort(session);
    if (!search.empty()) std::ranges::stable_sort(rows_, {}, [&](const Value* value) { return ranks[value]; });

    // What cannot be seen must not take a mass edit.
    std::set<const Value*> visible;
    std::ranges::copy_if(rows_, std::inserter(visible, visible.end()),
                         [&](const Value* value) { return isSelected(value); });
    selected_ = std::move(visible);
    if (!isSelected(current_) || !search.empty()) select(rows_.empty() ? nullptr : rows_[0]);
    scrollToCurrent = true;
}

std::optional<size_t> ValueList::rowOf(const Value* value) const {
    const auto found = std::ranges::find(rows_, value);
    return found == rows_.end() ? std::nullopt : std::optional<size_t>(found - rows_.begin());
}

void ValueList::select(const Value* value, bool toggle, bool extend) {
    const auto from = extend ? rowOf(current_) : std::nullopt;
    const auto to = extend ? rowOf(value) : std::nullopt;
    if (!toggle) selected_.clear();
    if (from && to) {
        for (size_t row = std::min(*from, *to); row <= std::max(*from, *to); ++row) selected_.insert(rows_[row]);
        return;
    }
    if (value && selected_.erase(value) == 0) selected_.insert(value);
    current_ = value;
}

void ValueList::selectAll() {
    selected_ = {rows_.begin(), rows_.end()};
}

void ValueList::move(int rows) {
    if (rows_.empty()) return;
    const auto row = static_cast<int64_t>(rowOf(current_).value_or(0)) + rows;
    select(rows_[std::clamp<int64_t>(row, 0, static_cast<int64_t>(rows_.size()) - 1)]);
    scrollToCurrent = true;
}

}  // namespace lupatch::gui
