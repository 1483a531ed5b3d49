// The file is parsed with each number replaced by its position in the text, so the tree leads back to the characters.
#include "kano/rules.h"

#include <set>
#include "base/encoding.h"
#include "base/text.h"
#include "json/number_spans.h"
#include "lua/analysis/find_values.h"
#include "lua/analysis/naming.h"
#include "platform/document.h"

namespace lupatch::kano {
namespace {

using analysis::namePart;

class RuleFileReader {
public:
    RuleFileReader(std::string_view name, ByteView bytes) : name_(name), text_(decodeText(bytes)) {
        parseJson(text_);
        spans_ = json::findNumbers(text_);
        std::vector<std::string> positions(spans_.size());
        for (size_t i = 0; i < positions.size(); ++i) positions[i] = std::to_string(i);
        root_ = parseJson(json::replaceNumbers(text_, spans_, positions));
        named_.resize(spans_.size());
    }

    ScriptValues run(Rules& rules) {
        forEachKey(root_, [&](const std::string& key, const Json& entry) {
            if (name_ == "xp") return readApp(key, entry, rules);
            if (name_ == "app_profiles") return readAppProfile(key, entry, rules);
            if (name_ != "levels") return rules.unlocks.push_back(readUnlock(key, entry));
            rules.levels[levelNumber(key)] =
                add(entry, "levels." + key, Role::Level, "Levels", "Level " + key + " starts at").name;
        });
        nameTheRest(root_, name_);
        std::stable_partition(uses_.begin(), uses_.end(), [](const Use& use) { return isScoring(use.role); });
        makeNamesUnique(uses_);
        return {std::move(uses_), {}};
    }

private:
    template <class Take>
    static void forEachKey(const Json& object, Take&& take) {
        if (!object.is_object()) fail("expected an object in {{ }}, but found {}", object.type_name());
        for (const auto& item : object.items())
            within("'" + printable(item.key()) + "'", [&] { take(item.key(), item.value()); });
    }

    static int levelNumber(const std::string& key) {
        if (!isAllDigits(key) || key.size() > 9) fail("expected a level's number as the key");
        return std::stoi(key);
    }

    Use& add(const Json& number, std::string name, Role role, std::string group, const std::string& label) {
        if (!number.is_number()) fail("expected a number, but found {}", number.type_name());
        if (isScoring(role) && !taken_.insert(name).second) fail("another key gives the name {} too", name);
        const auto literal = number.get<uint32_t>();
        const json::NumberSpan& span = spans_[literal];
        named_[literal] = true;
        return uses_.emplace_back(Use{.name = std::move(name),
                                      .label = printable(label),
                                      .group = std::move(group),
                                      .role = role,
                                      .literal = literal,
                                      .value = span.value,
                                      .text = text_.substr(span.at, span.size),
                                      .line = span.line});
    }

    void readApp(const std::string& app, const Json& entry, Rules& rules) {
        const auto earn = [&](XpRule rule, const Json& number, const std::string& name, const std::string& label) {
            rule.value = add(number, "xp." + namePart(app) + "." + name, Role::Award, "XP", app + ": " + label).name;
            rules.xp.push_back(std::move(rule));
        };
        forEachKey(entry, [&](const std::string& part, const Json& table) {
            if (part != "level" && part != "groups" && part != "multipliers") return;
            forEachKey(table, [&](const std::string& key, const Json& item) {
                if (part == "level")
                    return earn({XpRule::Type::Level, app, {}, levelNumber(key)}, item, "level." + key, "level " + key);
                if (part == "multipliers")
                    return earn({XpRule::Type::Counter, app, key}, item, "multipliers." + namePart(key), "per " + key);
                forEachKey(item, [&](const std::string& challenge, const Json& number) {
                    earn({XpRule::Type::Group, app, key, levelNumber(challenge)}, number,
                         "groups." + namePart(key) + "." + challenge, key + " " + challenge);
                });
            });
        });
    }

    void readAppProfile(const std::string& app, const Json& entry, Rules& rules) {
        forEachKey(entry, [&](const std::string& key, const Json& number) {
            if (key != "max_level") return;
            rules.maxLevels[app] =
                add(number, "app_profiles." + namePart(app) + ".max_level", Role::Setting, "Apps", app + ": top level")
                    .name;
        });
    }

    static const Json& member(const Json& object, const char* key) {
        if (!object.is_object() || !object.contains(key)) fail("expected a rule with the key '{}'", key);
        return object.at(key);
    }

    UnlockRule readUnlock(const std::string& key, const Json& entry) {
        const Json& operation = member(entry, "operation");
        const bool isSum = operation == "sum_greater";
        if (!isSum && operation != "each_greater") fail("'operation' should be each_greater or sum_greater");
        const Json& targets = member(entry, "targets");
        if (!targets.is_array()) fail("'targets' should be a list");

        const Json title = entry.value("title", Json());
        UnlockRule rule{.name = name_ + "." + namePart(key),
                        .title = printable(title.is_string() ? title.get<std::string>() : key)};
        rule.pushBack = entry.value("push_back", Json()) == true;
        const std::string group = upperCase(name_.substr(0, 1)) + name_.substr(1, name_.find('.') - 1);
        if (isSum)
            rule.sum = within("'value'", [&] {
                return add(member(entry, "value"), rule.name, Role::Unlock, group, rule.title).name;
            });

        const auto numbers = std::ranges::count_if(targets, [](const Json& target) {
            return target.is_array() && target.size() > 2 && target[2].is_number();
        });
        int count = 0;
        for (const Json& target : targets) {
            if (!target.is_array() || target.size() < (isSum ? 2U : 3U) || !target[0].is_string() ||
                !target[1].is_string()) {
                fail("each of 'targets' should be [app, variable{}]", isSum ? "" : ", least");
            }
            Target& made = rule.targets.emplace_back(Target{target[0], target[1]});
            if (isSum) continue;
            if (target[2].is_string()) {
                made.text = target[2].get<std::string>();
                continue;
            }
            Use& use = add(target[2], numbers > 1 ? fmt::format("{}.{}", rule.name, ++count) : rule.name, Role::Unlock,
                           group, rule.title);
            use.isMarker = made.variable == "level" && use.value.asDouble() == -1;
            use.condition = printable(made.app + " " + made.variable) + " is at least this" +
                            (made.variable == "level" ? "; -1 is the top level" : "");
            made.value = use.name;
        }
        return rule;
    }

    void nameTheRest(const Json& node, const std::string& name) {
        if (node.is_number() && !named_[node.get<size_t>()]) add(node, name, Role::Setting, {}, {});
        if (!node.is_structured()) return;
        size_t position = 0;
        for (const auto& item : node.items()) {
            nameTheRest(item.value(),
                        name + "." + (node.is_array() ? std::to_string(++position) : namePart(item.key())));
        }
    }

    std::string name_;
    std::string text_;
    std::vector<json::NumberSpan> spans_;
    std::vector<bool> named_;
    Json root_;
    std::vector<Use> uses_;
    std::set<std::string> taken_;
};

}  // namespace

std::string ruleFileName(std::string_view relativePath) {
    const std::string path = lowerCase(relativePath);
    const std::vector<std::string_view> parts = split(path, '/');
    std::string stem = namePart(stemOf(path));
    if (!path.ends_with(".json")) return {};
    if (parts.size() == 1 && (stem == "xp" || stem == "levels" || stem == "app_profiles")) return stem;
    const bool unlocks =
        parts.size() == 2 && (parts[0] == "badges" || parts[0] == "avatars" || parts[0] == "environments");
    return unlocks ? std::string(parts[0]) + "." + stem : "";
}

ScriptValues readRuleFile(std::string_view name, ByteView bytes, Rules& rules) {
    return RuleFileReader(name, bytes).run(rules);
}

}  // namespace lupatch::kano
