// The options and requirements of a mod, which mod.toml and the manifest of a .lumod state alike.
#pragma once

#include "mods/mod.h"
#include "platform/document.h"

namespace lupatch {

/// People write `version = 1.0` or `value = 5` as readily as they write them in quotes.
std::string wordsAt(const Json& table, const char* key);
std::string wordsOfJson(const Json& value);
void requireKnownKeys(const Json& table, std::initializer_list<std::string_view> known);

/// Reads `option` and `requires`. With `toml`, the text that the manifest was parsed from, an Error has the line.
void readOptionsAndRequirements(const Json& manifest, std::string_view toml, Mod& mod);
/// Adds nothing for a mod that has neither.
void putOptionsAndRequirements(Json& manifest, const Mod& mod);

}  // namespace lupatch
