// What a plan does, as every dialog that ships shows it.
#pragma once

#include "app/plan.h"

namespace lupatch::gui {

class EffectsView {
public:
    void show(const Effects& effects);
    /// A ship of the history, forwards or as undoing it would be.
    void show(const ShipRecord& ship, bool reversed);
    bool empty() const { return rows_.empty() && diffLines_.empty(); }
    /// The values, then the code. The height is in lines of text.
    void draw(float height) const;

private:
    struct Row {
        std::string name;
        std::string before;
        std::string after;
        std::string holder;
        size_t copies = 0;
    };

    void addDiff(const std::string& script, const std::string& diff);

    std::vector<Row> rows_;
    std::vector<std::string> diffLines_;
};

/// A plan's notes and findings, and a tick for each thing that stands in its way. Returns whether it can go ahead.
bool drawPlanWarnings(const Plan& plan, bool& force, bool& skipUnreadable);

}  // namespace lupatch::gui
