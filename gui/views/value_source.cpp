#include "views/value_source.h"

#include "change/edited_text.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void ValueSource::refresh(const Session& session, const Copy& copy) {
    const ScriptCopy script{copy.file, copy.script};
    try {
        const std::string key = copy.script->digest + copy.script->name;
        if (key != scriptKey_) text_ = scriptText(session.game(), script);
        scriptKey_ = key;
        const decompiler::Decompiled edited = withEdits(text_, script, session.shown());
        view_.show(edited.text,
                   copy.use->literal < edited.literals.size() ? std::optional(edited.literals[copy.use->literal])
                                                              : std::nullopt,
                   columns_);
    } catch (const Error& error) {
        view_.show(fmt::format("-- {}", error.what()), {}, columns_);
    }
}

void ValueSource::draw(const Session& session, const Copy& copy, float height) {
    const size_t columns = CodeView::columnsAvailable();
    if (std::exchange(columns_, columns) != columns || copy.use != use_ || revision_ != session.revision())
        refresh(session, copy);
    use_ = copy.use;
    revision_ = session.revision();
    view_.draw(height);
}

}  // namespace lupatch::gui
