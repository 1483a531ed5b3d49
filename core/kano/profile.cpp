#include "kano/profile.h"

#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "platform/whole_file.h"

namespace lupatch::kano {
namespace {

Json readJsonFile(const fs::path& path) {
    const std::string text = readTextFile(path);
    return within(inputName(path), [&] { return parseJson(text); });
}

}  // namespace

Profile Profile::read(const fs::path& path) {
    Profile profile;
    if (!isFolder(path)) {
        const Json apps = readJsonFile(path);
        if (!apps.is_object()) fail("{}: expected one JSON object of app to state", inputName(path));
        for (const auto& item : apps.items()) profile.add(item.key(), path, item.value());
        return profile;
    }
    const fs::path apps = path.filename() == "apps" ? path : path / "apps";
    if (!isFolder(apps)) fail("{}: expected a profile folder, which holds apps/APP/state.json", pathText(path));
    for (const FolderEntry& entry : listFolder(fullPath(apps))) {
        const fs::path file = below(apps, entry.name) / "state.json";
        if (pathExists(file)) profile.add(entry.name, file, readJsonFile(file));
    }
    return profile;
}

void Profile::add(const std::string& app, const fs::path& file, Json state) {
    if (!state.is_object()) fail("{}: the state of '{}' should be an object in {{ }}", inputName(file), printable(app));
    apps_[app] = {inputName(file), std::move(state)};
}

const Json* Profile::walk(const std::string& app, const std::vector<std::string_view>& keys) const {
    const auto found = apps_.find(app);
    const Json* node = found == apps_.end() ? nullptr : &found->second.state;
    for (const std::string_view key : keys) {
        const std::string name(key);
        node = node && node->is_object() && node->contains(name) ? &node->at(name) : nullptr;
    }
    return node && !node->is_null() ? node : nullptr;
}

const Json* Profile::find(const std::string& app, std::string_view variable) const {
    return walk(app, split(variable, '.'));
}

std::optional<double> Profile::number(const std::string& app, const std::vector<std::string_view>& keys) const {
    const Json* node = walk(app, keys);
    if (!node) return std::nullopt;
    if (node->is_boolean()) return *node == true ? 1 : 0;
    if (node->is_number()) return node->get<double>();
    if (node->is_string() && (keys.back() == "level" || keys.back() == "challengeNo")) {
        const auto parsed = Number::parse(trim(node->get_ref<const std::string&>()));
        if (parsed && std::isfinite(parsed->asDouble())) return parsed->asDouble();
    }
    fail("{}: '{}' of {} should be a number, but is {}", apps_.at(app).file,
         printable(fmt::format("{}", fmt::join(keys, "."))), printable(app), node->type_name());
}

double Profile::level(const std::string& app) const {
    const Json* groups = find(app, "groups");
    if (!groups || groups->empty()) return number(app, {"level"}).value_or(0);
    if (!groups->is_object())
        fail("{}: 'groups' of {} should be an object in {{ }}", apps_.at(app).file, printable(app));
    double sum = 0;
    for (const auto& group : groups->items()) sum += number(app, {"groups", group.key(), "challengeNo"}).value_or(0);
    return sum;
}

}  // namespace lupatch::kano
