// The game's scripts by name, with a filter and marks for those that have changed.
#pragma once

#include "app/session.h"

namespace lupatch::gui {

class ScriptList {
public:
    struct Choice {
        /// A position among the versions.
        size_t version = 0;
        /// False for the arrow keys, which leave the keyboard in the filter.
        bool startsEditing = true;
    };

    /// Makes the list again if the session has another game.
    void follow(const Session& session);
    const std::vector<ScriptVersion>& versions() const { return versions_; }
    void showChosen() { scrollsToChosen_ = true; }

    /// `untaken` are the versions whose typed text was refused.
    std::optional<Choice> draw(const Session& session, std::optional<size_t> chosen, const std::set<size_t>& untaken);

private:
    void filter(const Session& session);
    std::optional<Choice> drawFilter(const Session& session, std::optional<size_t> chosen);
    bool drawRow(const Session& session, size_t version, bool isChosen, bool isUntaken) const;

    GamePointer game_;
    std::vector<ScriptVersion> versions_;
    std::string words_;
    bool showsOnlyChanged_ = false;
    std::vector<size_t> rows_;
    uint64_t filteredRevision_ = 0;
    bool scrollsToChosen_ = false;
};

}  // namespace lupatch::gui
