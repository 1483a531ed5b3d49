#include "app/requirements.h"

#include "base/limits.h"
#include "base/text.h"

namespace lupatch {
namespace {

std::string idOfMod(const std::string& name) {
    return LayerInfo{.name = name}.id();
}

std::unordered_map<std::string, size_t> positionsOfMods(const Stack& stack) {
    std::unordered_map<std::string, size_t> positions;
    for (const Layer& mod : stack.mods()) positions.emplace(mod.info.id(), positions.size());
    return positions;
}

std::set<std::string> brokenRequirements(const Stack& stack) {
    const auto positionOf = positionsOfMods(stack);
    std::set<std::string> broken;
    for (const Layer* mod : stack.enabledMods()) {
        for (const std::string& text : mod->info.requirements) {
            const ModRequirement requirement = ModRequirement::parse(text);
            const auto found = positionOf.find(idOfMod(requirement.name));
            const Layer* needed = found == positionOf.end() ? nullptr : &stack.layers[found->second];
            std::string trouble;
            if (!needed) {
                trouble = "that mod would be missing";
            } else if (!requirement.isMetBy(needed->info.version)) {
                trouble = needed->info.version.empty() ? "that mod has no version"
                                                       : "it would have version " + needed->info.version;
            } else if (!needed->info.enabled) {
                trouble = "that mod would be switched off";
            } else if (needed > mod) {
                trouble = "that mod must come before it";
            }
            if (!trouble.empty()) broken.insert(fmt::format("{} requires {}, and {}", mod->info.name, text, trouble));
        }
    }
    return broken;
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

void requireRequirementsKept(const Stack& before, const Stack& after) {
    std::set<std::string> broken = brokenRequirements(after);
    for (const std::string& known : brokenRequirements(before)) broken.erase(known);
    if (!broken.empty()) fail("{}. Nothing was changed", join({broken.begin(), broken.end()}, "\n"));
}

void putRequiredModsFirst(Stack& stack, const std::vector<const Mod*>& given) {
    const auto positionOf = positionsOfMods(stack);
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
