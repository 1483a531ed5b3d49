#pragma once

#include "mods/options.h"
#include "widgets/list_cursor.h"

namespace lupatch::gui {

/// A mod's options as sliders, tick boxes, lists and fields.
class ModOptions {
public:
    struct Choice {
        std::string option;
        /// As typed. It may be none that the option takes.
        std::string value;
    };

    void show(std::vector<ModOption> options, const ChosenOptions& chosen);
    const std::vector<ModOption>& options() const { return options_; }
    /// With the keys, the arrows choose an option, Space changes it and Enter types its value.
    std::optional<Choice> draw(bool hasKeys);

private:
    /// Each of these returns whether the user has finished changing the value.
    static bool drawList(const ModOption& option, std::string& value, bool steps);
    static bool drawSlider(const ModOption& option, std::string& value);
    static bool drawValue(const ModOption& option, std::string& value, bool hasKeys);

    std::vector<ModOption> options_;
    std::vector<std::string> values_;
    ListCursor cursor_;
};

}  // namespace lupatch::gui
