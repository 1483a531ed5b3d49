#include "app/requirements.h"

#include "base/limits.h"
#include "base/text.h"

namespace lupatch {
namespace {

std::string idOfMod(const std::string& name) {
    return LayerInfo{.name = name}.id();
}

[[noreturn]] void failAsCircle(const std::vector<std::string>& names, const std::vector<const Mod*>& given) {
    std::string place;
    for (const Mod* mod : given) {
        if (place.empty() && std::ranges::count(names, mod->name) != 0 && !mod->requirements[0].location.empty())
            place = fmt::format("{}, {}: ", mod->name, mod->requirements[0].location);
    }
    fail("{}these mods require each other in a circle: {}", place, join(names, " requires "));
}

}  // namespace

std::set<UnmetRequirement> unmetRequirements(const Stack& stack) {
    const auto positionOf = stack.positionsOfMods();
    std::set<UnmetRequirement> unmet;
    for (const Layer* mod : stack.enabledMods()) {
        for (const std::string& text : mod->info.requirements) {
            const ModRequirement requirement = ModRequirement::parse(text);
            const auto found = positionOf.find(idOfMod(requirement.name));
            const Layer* needed = found == positionOf.end() ? nullptr : &stack.layers[found->second];
            std::string trouble;
            if (!needed) {
                trouble = "missing";
            } else if (!requirement.isMetBy(needed->info.version)) {
                trouble = needed->info.version.empty() ? "without a version" : "at version " + needed->info.version;
            } else if (!needed->info.enabled) {
                trouble = "switched off";
            } else if (needed > mod) {
                trouble = "later in the order, and must come before it";
            }
            if (!trouble.empty()) unmet.insert({mod->info.name, text, trouble});
        }
    }
    return unmet;
}

void requireRequirementsKept(const Stack& before, const Stack& after) {
    const std::set<UnmetRequirement> known = unmetRequirements(before);
    std::vector<std::string> lines;
    for (const UnmetRequirement& unmet : unmetRequirements(after)) {
        if (!known.contains(unmet))
            lines.push_back(
                fmt::format("{} requires {}, and that mod would be {}", unmet.mod, unmet.requirement, unmet.trouble));
    }
    if (!lines.empty()) fail("{}. Nothing was changed", join(lines, "\n"));
}

void putRequiredModsFirst(Stack& stack, const std::vector<const Mod*>& given) {
    const auto positionOf = stack.positionsOfMods();
    std::vector<size_t> order;
    std::vector<bool> isPlaced(stack.modCount());
    std::vector<std::string> path;
    const std::function<void(size_t)> place = [&](size_t position) {
        if (isPlaced[position]) return;
        const LayerInfo& mod = stack.layers[position].info;
        const auto earlier = std::ranges::find(path, mod.name) - path.begin();
        path.push_back(mod.name);
        if (earlier + 1 != std::ssize(path)) failAsCircle({path.begin() + earlier, path.end()}, given);
        limits::require(path.size(), limits::kNesting, "the length of a chain of requirements");
        for (const std::string& text : mod.requirements) {
            if (const auto found = positionOf.find(idOfMod(ModRequirement::parse(text).name));
                found != positionOf.end())
                place(found->second);
        }
        path.pop_back();
        isPlaced[position] = true;
        order.push_back(position);
    };
    for (size_t position = 0; position < isPlaced.size(); ++position) place(position);
    std::vector<Layer> mods;
    for (const size_t position : order) mods.push_back(std::move(stack.layers[position]));
    std::ranges::move(mods, stack.layers.begin());
}

}  // namespace lupatch
