// What every dialog that ships shows below its changes: findings, obstacles, and where and how to write.
#pragma once

#include "app/deliver.h"
#include "widgets/dialogs.h"
#include "widgets/finding_look.h"

namespace lupatch::gui {

class PlanReview {
public:
    /// Keeps the user's answers. `further` are warnings that the plan itself does not hold.
    void show(const Plan& plan, const std::vector<std::string>& further = {});
    /// The names of the values that the findings are about, as a ChangeList shows them.
    const std::set<std::string>& namesWithFindings() const { return names_; }

    /// The findings and notes, and a tick for each kind of thing that stands in the way.
    void drawWarnings();
    void drawDestination(Dialogs& dialogs);

    bool hasDestination() const;
    /// Whether nothing stands in the way any longer.
    bool isReady() const;
    Delivery delivery() const;
    /// The delivery as flags of the command line.
    std::vector<std::string> flags() const;

private:
    struct Warning {
        std::string text;
        Gravity gravity = Gravity::Warning;
    };

    std::vector<Warning> warnings_;
    std::set<std::string> names_;
    std::string filesText_;
    bool hasObjections_ = false;
    bool hasHiddenCopies_ = false;
    bool force_ = false;
    bool skipUnreadable_ = false;
    bool compress_ = false;
    bool elsewhere_ = false;
    std::string folder_;
};

}  // namespace lupatch::gui
