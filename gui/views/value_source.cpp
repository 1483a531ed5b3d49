#include "views/value_source.h"

#include "change/shown_text.h"

namespace lupatch::gui {

void ValueSource::cutExcerpt(const Game& game, const ScriptCopy& script, uint32_t literal) {
    constexpr size_t kBytesOnEachSide = 600;
    const std::string key = script.script->digest + script.script->name;
    if (key == scriptKey_ && literal == literal_) return;
    if (key != scriptKey_) {
        scriptKey_.clear();
        text_ = textWithAllValues(game, script);
        scriptKey_ = key;
        tokenStarts_.clear();
        for (const lua::Token& token : lua::tokenize(text_.text)) tokenStarts_.push_back(token.at);
        tokenStarts_.push_back(text_.text.size());
    }
    if (literal >= text_.literals.size() || text_.literals[literal].size == 0) {
        excerpt_ = {"-- The script's text does not show this value."};
        return;
    }
    const decompiler::Span value = text_.literals[literal];
    const size_t from = *std::ranges::lower_bound(tokenStarts_, value.at - std::min(value.at, kBytesOnEachSide));
    const size_t to = *std::prev(std::ranges::upper_bound(tokenStarts_, value.at + value.size + kBytesOnEachSide));
    // The space keeps a `#` at the start from being taken for a script's first line.
    excerpt_ = {" " + text_.text.substr(from, to - from), {}, text_.literals};
    for (decompiler::Span& span : excerpt_.literals)
        span = span.at >= from && span.at + span.size <= to ? decompiler::Span{span.at - from + 1, span.size}
                                                            : decompiler::Span();
}

void ValueSource::draw(const Session& session, const Copy& copy, float height) {
    const uint32_t literal = copy.use->literal;
    if (copy.script != script_ || literal != literal_ || session.revision() != revision_) {
        const ScriptCopy script{copy.file, copy.script};
        try {
            cutExcerpt(session.game(), script, literal);
            const decompiler::Decompiled edited = withEdits(excerpt_, script, session.shown());
            view_.show(edited.text, literal < edited.literals.size() ? edited.literals[literal] : decompiler::Span());
        } catch (const Error& error) {
            view_.show(fmt::format("-- {}", error.what()));
        }
        script_ = copy.script;
        literal_ = literal;
        revision_ = session.revision();
    }
    view_.draw(height);
}

}  // namespace lupatch::gui
