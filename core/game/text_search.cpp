#include "game/text_search.h"

#include "base/text.h"

namespace lupatch {

// In UTF-8, each of these letters has as many bytes as its capital.
void foldLetterCase(std::string& text) {
    uint8_t previous = 0;
    for (char& c : text) {
        const auto byte = static_cast<uint8_t>(c);
        const bool isLatinCapital = previous == 0xC3 && byte >= 0x80 && byte <= 0x9E && byte != 0x97;
        c = isLatinCapital ? static_cast<char>(byte + 0x20) : lowerCase(c);
        if (previous == 0xC5 && byte == 0x92) ++c;
        previous = byte;
    }
}

std::vector<StringMatch> searchText(const Game& game, std::string_view text, const FileFilter& filter) {
    std::string wanted(text);
    foldLetterCase(wanted);
    std::vector<StringMatch> matches;
    std::string folded;
    for (const GameString& string : game.text().strings()) {
        for (const std::vector<Copy>& copies : string.copiesByLanguage) {
            const auto firstOfValue = static_cast<ptrdiff_t>(matches.size());
            for (const Copy& copy : copies) {
                const std::string_view words = copy.use->text;
                foldLetterCase(folded.assign(words));
                const size_t at = folded.find(wanted);
                if (at == std::string::npos || !filter.admits(copy.file->name)) continue;
                auto match =
                    std::ranges::find(matches.begin() + firstOfValue, matches.end(), words, &StringMatch::words);
                if (match == matches.end()) {
                    const auto line = static_cast<size_t>(std::ranges::count(words.substr(0, at), '\n')) + 1;
                    match = matches.insert(match, {{string.hash, copy.script->name}, words, line});
                }
                match->files.push_back(copy.file->name);
            }
        }
    }
    return matches;
}

}  // namespace lupatch
