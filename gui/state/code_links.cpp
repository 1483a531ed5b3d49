#include "state/code_links.h"

#include "game/game_text.h"
#include "tables/tables.h"

namespace lupatch::gui {
namespace {

std::optional<Copy> copyOfLiteral(const Game& game, const ScriptCopy& script, size_t literal) {
    for (const Use& use : script.script->values->uses) {
        if (use.literal == literal) return Copy{script.file, script.script, &use};
    }
    return game.tables().wordAt(*script.script, static_cast<uint32_t>(literal));
}

/// In the first language that has it.
const Copy* textOfHash(const Session& session, const Copy& copy) {
    if (!copy.use->isHash) return nullptr;
    const GameString* string = session.game().text().find(static_cast<uint32_t>(session.edits().valueOf(copy).bits()));
    if (!string) return nullptr;
    for (const std::vector<Copy>& copies : string->copiesByLanguage) {
        if (!copies.empty()) return copies.data();
    }
    return nullptr;
}

CodeLink linkOfLiteral(const Session& session, const ScriptDocument& document, size_t literal) {
    if (document.version().copies.empty()) return {};
    const std::optional<Copy> copy = copyOfLiteral(session.game(), shownCopy(session, document.version()), literal);
    if (!copy) return {};
    const Cell cell = session.game().tables().cellOf(*copy);
    CodeLink link{cell.name(), cell.label()};
    if (const Copy* text = textOfHash(session, *copy)) {
        link.text = text->use->name;
        link.words = session.edits().datumOf(*text).text();
    }
    return link;
}

}  // namespace

CodeLink linkAt(const Session& session, ScriptDocument& document, size_t offset) {
    const std::vector<Span>& spans = document.valueSpans();
    const auto span =
        std::ranges::find_if(spans, [&](Span one) { return offset >= one.at && offset < one.at + one.size; });
    return span == spans.end() ? CodeLink() : linkOfLiteral(session, document, span - spans.begin());
}

CodeLink linkNearCursor(const Session& session, ScriptDocument& document) {
    const TextBuffer& buffer = document.buffer();
    const size_t cursor = buffer.selection().from();
    const size_t line = buffer.lineAt(cursor);
    const std::vector<Span>& spans = document.valueSpans();
    std::multimap<size_t, size_t> literalsByDistance;
    for (size_t literal = 0; literal < spans.size(); ++literal) {
        const Span span = spans[literal];
        if (span.size == 0 || span.at + span.size < buffer.lineStart(line) || span.at > buffer.lineEnd(line)) continue;
        const size_t nearest = std::clamp(cursor, span.at, span.at + span.size);
        literalsByDistance.emplace(std::max(cursor, nearest) - std::min(cursor, nearest), literal);
    }
    for (const auto& entry : literalsByDistance) {
        CodeLink link = linkOfLiteral(session, document, entry.second);
        if (!link.cell.empty()) return link;
    }
    return {};
}

}  // namespace lupatch::gui
