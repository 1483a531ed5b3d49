#pragma once

#include "kano/profile_score.h"
#include "state/editor.h"

namespace lupatch::gui {

/// A Kano profile's XP, level and unlocks, as the values are typed.
class ProfilePanel {
public:
    explicit ProfilePanel(Editor& editor) : editor_(editor) {}

    /// Takes the rule folder's own profile.json, where it has one.
    void load(bool sameGame);
    void draw();

private:
    void useProfile(const fs::path& path);
    void evaluate();
    void drawSummary();

    Editor& editor_;
    kano::Profile profile_;
    std::string name_;
    uint64_t revision_ = 0;
    kano::ProfileScore now_;
    kano::ProfileScore original_;
    std::string problem_;
};

}  // namespace lupatch::gui
