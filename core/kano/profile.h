// A Kano player's progress: each app's state.
#pragma once

#include "platform/document.h"
#include "platform/paths.h"

namespace lupatch::kano {

class Profile {
public:
    /// A player who has done nothing.
    Profile() = default;
    /// A folder of apps/APP/state.json, or one JSON object of app to state.
    static Profile read(const fs::path& path);

    /// What a dotted path leads to; null where there is nothing.
    const Json* find(const std::string& app, std::string_view variable) const;
    /// The same, and an Error with the file and key where it is no number. A level may be given as text.
    std::optional<double> number(const std::string& app, const std::vector<std::string_view>& keys) const;
    /// The sum of the app's `challengeNo` where it has groups, else its `level`, else 0, also for an app never played.
    double level(const std::string& app) const;

private:
    struct App {  // NOLINT(bugprone-exception-escape): Json's moves do not throw
        std::string file;
        Json state;
    };

    void add(const std::string& app, const fs::path& file, Json state);
    const Json* walk(const std::string& app, const std::vector<std::string_view>& keys) const;

    std::map<std::string, App> apps_;
};

}  // namespace lupatch::kano
