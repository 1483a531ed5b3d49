// A language file is a container named like `global.en_us.lu`, which holds the words of `global.lu` in one language.
#pragma once

#include "lu/image.h"
#include "lu/layout.h"
#include "lu/text_record.h"

namespace lupatch::lu {

/// The warning for the sequel's text where it needs more room than its table has.
constexpr std::string_view kTextOutgrowsRecord =
    "its text no longer fits its record, so the container is laid out again, which is untried in the game";

/// Whether it has the form of `en_us`.
bool isLanguageCode(std::string_view text);
/// In lower case. Empty for the name of any other file.
std::string languageOfFile(std::string_view fileName);

/// The strings of all its text records. Where two hold the same hash, the later one counts.
FoundStrings readStrings(const Image& image);

struct TextRewrite {
    Replacements replacements;
    RecordListEdits list;
    /// What about it nobody has tried in the game.
    std::vector<std::string> warnings;
};

/// The changes to its records that give the file exactly these strings. Damaged strings are left as they are.
TextRewrite rewriteStrings(const Image& image, const Strings& wanted);

}  // namespace lupatch::lu
