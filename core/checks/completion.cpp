#include "checks/completion.h"

#include "base/text.h"
#include "game/vocabulary.h"
#include "lua/lexer.h"
#include "lua/standard_library.h"
#include "tables/build_table.h"

namespace lupatch::checks {

Completion::Completion(const Game& game) : catalog_(game.catalog()) {
    const auto add = [this](const Mention& mention) {
        const auto addTo = [&](Names& names) {
            Name& name = names[mention.name];
            if (name.lower.empty()) name.lower = lowerCase(mention.name);
            if (mention.role == Mention::Role::Called || mention.role == Mention::Role::SetToFunction)
                name.argumentLists.insert(mention.arguments);
        };
        if (mention.type == Mention::Type::Global) addTo(globals_);
        if (mention.type != Mention::Type::Field || !lua::isIdentifier(mention.name)) return;
        addTo(allFields_);
        if (!mention.owner.empty()) addTo(fieldsByOwner_[mention.owner]);
    };
    for (const Vocabulary::Source& source : game.vocabulary().sources()) {
        if (source.isPresent) std::ranges::for_each(source.values.mentions(), add);
    }
    for (const auto& [owner, name] : lua::standardNames())
        add({name, owner.empty() ? Mention::Type::Global : Mention::Type::Field, owner});
    add({.name = "HASH", .role = Mention::Role::Called, .arguments = "S"});
}

const Completion::Names& Completion::namesOf(const std::optional<std::string>& owner) const {
    if (!owner) return globals_;
    const auto fields = fieldsByOwner_.find(*owner);
    return fields == fieldsByOwner_.end() ? allFields_ : fields->second;
}

std::vector<std::string> Completion::namesFor(const std::optional<std::string>& owner, std::string_view typed,
                                              size_t most) const {
    const std::string wanted = lowerCase(typed);
    std::vector<std::string> starting;
    std::vector<std::string> holding;
    for (const auto& [spelling, name] : namesOf(owner)) {
        const size_t at = name.lower.find(wanted);
        if (at != std::string::npos && (at == 0 || holding.size() < most))
            (at == 0 ? starting : holding).push_back(spelling);
        if (starting.size() == most) break;
    }
    std::ranges::move(holding, std::back_inserter(starting));
    starting.resize(std::min(starting.size(), most));
    return starting;
}

std::string Completion::meaningOfArgument(const std::string& function, size_t position) const {
    for (const TableDefinition& table : catalog_.tables()) {
        if (table.rows != TableDefinition::Rows::Calls || !matchesPattern(table.subject, function)) continue;
        if (argumentInPath(table.key) == position) return "key";
        std::vector<std::string> names;
        for (const ColumnDefinition& column : table.columns) {
            if (std::ranges::count(column.from, position, argumentInPath) != 0) names.push_back(column.name);
        }
        if (!names.empty()) return names.size() == 1 ? names[0] : "{" + join(names, ", ") + "}";
    }
    for (const CatalogEntry& entry : catalog_.entries()) {
        if (static_cast<size_t>(entry.argument) == position && matchesPattern(entry.call, function))
            return std::string(isScoring(entry.role) && entry.role >= Role::Award ? "points" : roleName(entry.role));
    }
    return {};
}

std::optional<std::vector<std::string>> Completion::argumentsOf(const std::optional<std::string>& owner,
                                                                const std::string& name, bool isMethod) const {
    const Names& names = namesOf(owner).contains(name) || !owner ? namesOf(owner) : allFields_;
    const auto found = names.find(name);
    if (found == names.end() || found->second.argumentLists.empty()) return std::nullopt;
    const std::set<std::string_view> lists(found->second.argumentLists.begin(), found->second.argumentLists.end());
    const std::string_view longest = std::ranges::max(lists, {}, &std::string_view::size);
    std::vector<std::string> arguments;
    for (size_t i = isMethod ? 1 : 0; i < longest.size(); ++i) {
        const std::string meaning = meaningOfArgument(name, arguments.size() + 1);
        const std::string type(Mention::typeOfArgument(lists, i));
        if (longest[i] == Mention::kMore) {
            arguments.emplace_back("...");
        } else if (meaning.empty()) {
            arguments.push_back(type.empty() ? "any" : type);
        } else {
            arguments.push_back(type.empty() ? meaning : fmt::format("{}: {}", meaning, type));
        }
    }
    return arguments;
}

}  // namespace lupatch::checks
