#include "checks/language_server.h"

#include <algorithm>

#include "base/text.h"
#include "lua/lexer.h"
#include "lua/standard_library.h"
#include "platform/document.h"

namespace lupatch::checks {
namespace {

/// All that the scripts do with one global, or with one field that a global leads to.
struct Definition {
    bool hasFields = false;
    /// The arguments of its calls, and the parameters of its definitions.
    std::set<std::string_view> argumentLists;
};

std::map<std::string, Definition> collectDefinitions(const Vocabulary& vocabulary) {
    std::map<std::string, Definition> definitions;
    for (const Vocabulary::Source& source : vocabulary.sources()) {
        if (!source.isPresent) continue;
        for (const Mention& mention : source.values.mentions()) {
            const bool isField = mention.type == Mention::Type::Field && !mention.owner.empty();
            if ((mention.type != Mention::Type::Global && !isField) || !lua::isIdentifier(mention.name)) continue;
            if (lua::standardNames().contains({mention.owner, mention.name})) continue;
            if (isField && !lua::standardNames().contains({"", mention.owner}))
                definitions[mention.owner].hasFields = true;
            Definition& definition = definitions[mention.path()];
            if (mention.role == Mention::Role::Called || mention.role == Mention::Role::SetToFunction)
                definition.argumentLists.insert(mention.arguments);
        }
    }
    return definitions;
}

std::string functionText(const std::string& path, const std::set<std::string_view>& lists) {
    const auto [shortest, longest] = std::ranges::minmax(lists, {}, &std::string_view::size);
    std::string text;
    std::vector<std::string> parameters;
    for (size_t i = 0; i < longest.size(); ++i) {
        parameters.push_back(fmt::format("arg{}", i + 1));
        const bool isOptional = i >= shortest.size() || shortest[i] == Mention::kMore;
        const std::string_view type = Mention::typeOfArgument(lists, i);
        text +=
            fmt::format("---@param {}{} {}\n", parameters.back(), isOptional ? "?" : "", type.empty() ? "any" : type);
    }
    if (std::ranges::any_of(lists, [](std::string_view list) { return list.ends_with(Mention::kMore); }))
        parameters.emplace_back("...");
    return fmt::format("{}---@return any ...\nfunction {}({}) end\n", text, path, join(parameters, ", "));
}

std::string definitionsText(const Vocabulary& vocabulary) {
    std::string text =
        "---@meta\n-- What the game's scripts set, read and call. lupatch writes this file, and never reads it.\n\n"
        "---The hash of a name. lupatch puts the number into the game.\n"
        "---@param name string\n---@return integer\nfunction HASH(name) end\n";
    for (const auto& [path, definition] : collectDefinitions(vocabulary)) {
        text += '\n';
        if (definition.hasFields) {
            text += fmt::format("---@class game.{0}\n---@field [any] any\n{1}{0} = {{}}\n", path,
                                definition.argumentLists.empty() ? "" : "---@overload fun(...): any\n");
        } else if (!definition.argumentLists.empty()) {
            text += functionText(path, definition.argumentLists);
        } else {
            text += fmt::format("---@type any\n{} = nil\n", path);
        }
    }
    return text;
}

}  // namespace

std::map<std::string, std::string> languageServerFiles(const Vocabulary& vocabulary) {
    const Json settings = {{"runtime.version", "Lua 5.1"},
                           {"workspace.library", Json::array({"meta"})},
                           // The game's scripts do these on purpose.
                           {"diagnostics.disable", Json::array({"lowercase-global", "duplicate-set-field",
                                                                "trailing-space", "unused-local"})}};
    return {{".luarc.json", settings.dump(2) + "\n"}, {"meta/game.lua", definitionsText(vocabulary)}};
}

}  // namespace lupatch::checks
