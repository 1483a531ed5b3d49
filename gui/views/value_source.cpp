#include "views/value_source.h"

#include "change/shown_text.h"
#include "widgets/frame_timer.h"

namespace lupatch::gui {

bool ValueSource::hasTextOf(const GamePointer& game, const ScriptCopy& script) {
    constexpr double kSecondsBetweenLooks = 0.01;
    reading_.poll();
    const std::string key = script.script->digest + script.script->name;
    if (key == scriptKey_) return true;
    requestFrameIn(kSecondsBetweenLooks);
    // The frame in which the cursor arrives has an edit to show, and the cursor may only be passing.
    if (std::exchange(wantedKey_, key) != key || reading_.isRunning()) return false;
    reading_.start({}, false, [this, game, script, key](const Feedback& /*feedback*/) -> Task::Finish {
        auto made = std::make_shared<Text>();
        try {
            made->decompiled = textWithAllValues(*game, script);
        } catch (const Error&) {
            // The file has changed on disk, and the game is about to be read again.
        }
        for (const lua::Token& token : lua::tokenize(made->decompiled.text)) made->tokenStarts.push_back(token.at);
        made->tokenStarts.push_back(made->decompiled.text.size());
        return [this, key, made](const std::vector<std::string>& /*warnings*/) {
            scriptKey_ = key;
            text_ = std::move(*made);
            script_ = nullptr;
        };
    });
    return false;
}

void ValueSource::cutExcerpt(uint32_t literal) {
    constexpr size_t kBytesOnEachSide = 600;
    const auto& [whole, tokenStarts] = text_;
    if (literal >= whole.literals.size() || whole.literals[literal].size == 0) {
        excerpt_ = {"-- The script's text does not show this value."};
        return;
    }
    const decompiler::Span value = whole.literals[literal];
    const size_t from = *std::ranges::lower_bound(tokenStarts, value.at - std::min(value.at, kBytesOnEachSide));
    const size_t to = *std::prev(std::ranges::upper_bound(tokenStarts, value.at + value.size + kBytesOnEachSide));
    // The space keeps a `#` at the start from being taken for a script's first line.
    excerpt_ = {" " + whole.text.substr(from, to - from), {}, whole.literals};
    for (decompiler::Span& span : excerpt_.literals)
        span = span.at >= from && span.at + span.size <= to ? decompiler::Span{span.at - from + 1, span.size}
                                                            : decompiler::Span();
}

void ValueSource::draw(const Session& session, const Copy& copy, float height) {
    const uint32_t literal = copy.use->literal;
    const ScriptCopy script{copy.file, copy.script};
    if (!hasTextOf(session.gamePointer(), script)) return ImGui::Dummy({0, height});
    if (copy.script != script_ || literal != literal_ || session.revision() != revision_) {
        if (copy.script != script_ || literal != literal_) cutExcerpt(literal);
        const decompiler::Decompiled edited = withEdits(excerpt_, script, session.shown());
        view_.show(edited.text, literal < edited.literals.size() ? edited.literals[literal] : decompiler::Span());
        script_ = copy.script;
        literal_ = literal;
        revision_ = session.revision();
    }
    view_.draw(height);
}

}  // namespace lupatch::gui
