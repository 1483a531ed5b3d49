#include "checks/arguments.h"

#include <algorithm>

#include "base/text.h"

namespace lupatch::checks {
namespace {

using ArgumentLists = std::set<std::string_view>;

bool hasObject(std::string_view arguments) {
    return arguments.starts_with(Mention::kObject);
}

bool isOpen(std::string_view arguments) {
    return arguments.ends_with(Mention::kMore);
}

std::string unusualCount(std::string_view given, const ArgumentLists& games) {
    constexpr const char* kDotForColon = "is called with a dot, where the game always calls it with a colon";
    const bool isMethod = std::ranges::all_of(games, hasObject);
    const bool mayPassObject = !given.empty() && (given[0] == 'T' || Mention::typeOfArgument({given}, 0).empty());
    if (isMethod && !mayPassObject) return kDotForColon;
    if (isOpen(given) || std::ranges::any_of(games, isOpen)) return {};
    const auto [fewest, most] = std::ranges::minmax(games, {}, &std::string_view::size);
    if (given.size() >= fewest.size() && given.size() <= most.size()) return {};
    if (isMethod && !hasObject(given)) return kDotForColon;
    if (hasObject(given) && std::ranges::none_of(games, hasObject))
        return "is called with a colon, where the game always calls it with a dot";
    const size_t object = isMethod ? 1 : 0;
    const std::string range = fewest.size() == most.size() ? "" : fmt::format(" to {}", most.size() - object);
    return fmt::format("is given {}, where the game always passes {}{}", counted(given.size() - object, "argument"),
                       fewest.size() - object, range);
}

std::string unusualKind(std::string_view given, const ArgumentLists& games) {
    for (size_t at = 0; at < given.size(); ++at) {
        const std::string_view usual = Mention::typeOfArgument(games, at);
        const std::string_view type = Mention::typeOfArgument({given}, at);
        if (usual.empty() || type.empty() || usual == type) continue;
        return fmt::format("is given a {} as argument {}, where the game always passes a {}", type,
                           at + (hasObject(given) ? 0 : 1), usual);
    }
    return {};
}

}  // namespace

std::string unusualArguments(KnownNames& known, const Mention& call) {
    const KnownName& name = known.of(call.type, call.name);
    // Lua's own functions take more forms than any one game uses.
    if (name.isStandard) return {};
    ArgumentLists calls;
    ArgumentLists parametersBefore;
    ArgumentLists parametersNow;
    for (const auto& [other, source] : name.entries) {
        if (other->owner != call.owner && !other->owner.empty() && !call.owner.empty()) continue;
        if (other->role == Mention::Role::Called && source->isOriginal) calls.insert(other->arguments);
        if (other->role != Mention::Role::SetToFunction) continue;
        if (source->isOriginal) parametersBefore.insert(other->arguments);
        if (source->isPresent) parametersNow.insert(other->arguments);
    }
    if (calls.empty() || parametersNow != parametersBefore) return {};
    const auto takesAsMany = [&](std::string_view parameters) { return parameters.size() == call.arguments.size(); };
    const std::string count =
        std::ranges::any_of(parametersNow, takesAsMany) ? "" : unusualCount(call.arguments, calls);
    return count.empty() ? unusualKind(call.arguments, calls) : count;
}

}  // namespace lupatch::checks
