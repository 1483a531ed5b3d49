// An unknown name may be one of the engine's that no script happens to use. So by itself it is only a warning. It is a
// hang if there is better evidence: a known name that it nearly is, or a definition that comes too late.
#include "checks/new_names.h"

#include <algorithm>

#include "checks/arguments.h"
#include "checks/near_names.h"
#include "lua/standard_library.h"

namespace lupatch::checks {
namespace {

/// The known name that an unknown one is nearest to.
struct Guess {
    Nearness nearness = Nearness::Far;
    std::string name;

    bool isSure() const { return nearness >= Nearness::Slip; }
    std::string question() const { return name.empty() ? "" : fmt::format(". Did you mean {}?", name); }

    void consider(Nearness other, std::string_view known) {
        if (other > nearness) *this = {other, std::string(known)};
    }
};

class NameChecker {
public:
    NameChecker(KnownNames& known, const ChangedScript& script, const NameOfHash& nameOfHash)
        : known_(known), script_(script), values_(script.source->values), nameOfHash_(nameOfHash) {}

    std::vector<Mistake> run() {
        std::vector<Mention> added;
        std::ranges::set_difference(values_.mentions(), script_.original.mentions(), std::back_inserter(added));
        for (const Mention& mention : added) {
            if (mention.type == Type::Text || mention.type == Type::Hash || isInUnknownGlobal(mention)) continue;
            if (mention.isEarly && checkEarlyUse(mention)) continue;
            if (mention.type == Type::Key) {
                checkKey(mention);
            } else if (mention.isWrite()) {
                checkWrite(mention);
            } else if (!checkRead(mention) && mention.role == Role::Called) {
                if (const std::string words = unusualArguments(known_, mention); !words.empty())
                    report(mention, false, words);
            }
        }
        return std::move(mistakes_);
    }

private:
    using Role = Mention::Role;
    using Type = Mention::Type;

    const KnownName& about(const Mention& mention) { return known_.of(mention.type, mention.name); }
    const KnownName& aboutRootOf(const Mention& member) {
        return known_.of(Type::Global, member.owner.substr(0, member.owner.find('.')));
    }

    /// The global is reported, and nothing can be said of its fields.
    bool isInUnknownGlobal(const Mention& mention) {
        return !mention.owner.empty() && !aboutRootOf(mention).mayHaveValue();
    }

    /// Adds a mistake, in words that follow the name.
    void report(const Mention& mention, bool isHang, std::string_view words, const Guess& guess = {}) {
        mistakes_.push_back({script_.source, mention, isHang,
                             fmt::format("{} {}{}", spelled(mention, nameOfHash_), words, guess.question()),
                             guess.name});
    }

    const std::set<std::string>& localNames() {
        return localNames_ ? *localNames_ : localNames_.emplace(script_.localNames());
    }

    Guess guessAmongMembers(const Mention& mention) {
        Guess guess;
        if (mention.owner.empty()) return guess;
        for (const auto& [member, source] : known_.membersOf(mention.owner)) {
            if (member->type == Type::Field && (source->isOriginal || (member->isWrite() && !mention.isWrite())))
                guess.consider(nearnessOf(mention.name, member->name), member->name);
        }
        for (const auto& [owner, name] : lua::standardNames()) {
            if (owner == mention.owner) guess.consider(nearnessOf(mention.name, name), name);
        }
        return guess;
    }

    Guess guessFor(const Mention& mention) {
        Guess guess = guessAmongMembers(mention);
        if (!guess.name.empty()) return guess;
        const bool isGlobalRead = mention.type == Type::Global && !mention.isWrite();
        const auto isNear = [&](std::string_view word) {
            return nearnessOf(mention.name, word) != Nearness::Far ||
                   (isGlobalRead && nearnessAsPart(mention.name, word) != Nearness::Far);
        };
        std::set<std::string> words = known_.vocabulary().wordsThat(isNear);
        for (const auto& standard : lua::standardNames()) {
            if (isNear(standard.second)) words.insert(standard.second);
        }
        Guess whole;
        bool hasSibling = false;
        for (const std::string& word : words) {
            const KnownName& other = known_.of(mention.type, word);
            if (!other.isGames() && !(other.isSetNow && (other.isReadNow || !mention.isWrite()))) continue;
            // Lua's own functions have been tried for their own tables.
            if (other.entries.empty() && !mention.owner.empty()) continue;
            const Nearness nearness = nearnessOf(mention.name, word);
            guess.consider(nearness, word);
            hasSibling = hasSibling || nearness == Nearness::Sibling;
            if (isGlobalRead && other.isSetNow) whole.consider(nearnessAsPart(mention.name, word), word);
        }
        for (const std::string& local : isGlobalRead ? localNames() : std::set<std::string>())
            guess.consider(nearnessOf(mention.name, local), local);
        // A name that fits into a family of real ones may be real, whatever else it resembles.
        if (hasSibling && guess.nearness == Nearness::Slip) guess.nearness = Nearness::Sibling;
        return guess.name.empty() ? whole : guess;
    }

    /// Returns whether there is no more to say of it.
    bool checkRead(const Mention& mention) {
        const KnownName& name = about(mention);
        const bool isGuarded = testsFor(values_, mention);
        if (name.mayHaveValue()) return mention.role == Role::Called && !isGuarded && checkEnginesFunction(mention);
        if (mention.type == Type::Global && !isGuarded && localNames().contains(mention.name)) {
            report(mention, true, "is a local, and is used here before its definition or outside its block");
            return true;
        }
        const Guess guess = guessFor(mention);
        if (isGuarded && !guess.isSure()) return true;
        report(mention, guess.isSure() && !isGuarded, guess.isSure() ? "does not exist" : "is in no script of the game",
               guess);
        return true;
    }

    /// A table of Lua's or of the engine's does not get a function because some other table has one of that name.
    bool checkEnginesFunction(const Mention& call) {
        if (call.owner.empty() || call.owner.find('.') != std::string::npos || about(call).isSetNow) return false;
        const KnownName& table = aboutRootOf(call);
        const auto isTheFunction = [&](const Vocabulary::Entry& member) {
            return member.mention->owner == call.owner && member.source->isOriginal;
        };
        if (!table.isEngines() || table.isSetNow || lua::standardNames().contains({call.owner, call.name}) ||
            std::ranges::any_of(about(call).entries, isTheFunction))
            return false;
        const Guess guess = guessAmongMembers(call);
        if (!guess.isSure() && !table.isStandard) return false;
        report(call, guess.isSure(), "does not exist", guess);
        return true;
    }

    /// What nothing reads is harmless, unless it was meant to replace something.
    void checkWrite(const Mention& mention) {
        const KnownName& name = about(mention);
        const bool isNewObject = mention.role == Role::SetToOther;
        if (name.isGames() || name.mayBeSetUnseen || (isNewObject && mention.type == Type::Global)) return;
        const bool isOfGamesObject = !mention.owner.empty() && aboutRootOf(mention).isGames();
        if (name.isReadNow && !isOfGamesObject) return;
        const Guess guess = guessFor(mention);
        const bool isMiscased = guess.nearness == Nearness::OtherCase;
        const bool isSuspect = guess.isSure() || (!guess.name.empty() && isOfGamesObject && !isNewObject);
        if (name.isReadNow ? !isMiscased : !isSuspect) return;
        report(mention, isMiscased || (guess.isSure() && !isNewObject), "is set, and the game never reads it", guess);
    }

    void checkKey(const Mention& mention) {
        if (mention.isWrite() || testsFor(values_, mention)) return;
        bool isListed = false;
        bool hasWorkedOutKeys = false;
        for (const auto& [member, source] : known_.membersOf(mention.owner)) {
            if (member->name == mention.name && (source->isOriginal || member->isWrite())) return;
            if (member->type == Type::Key && member->isWrite())
                (member->name == "#" ? hasWorkedOutKeys : isListed) = true;
        }
        if (!isListed) return;
        const std::string typed = nameOfHash_(mention.hash());
        Guess guess;
        for (const auto& [member, source] : known_.membersOf(mention.owner)) {
            if (member->type != Type::Key || member->name == "#" || typed.empty()) continue;
            const std::string name = nameOfHash_(member->hash());
            guess.consider(nearnessOf(typed, name), name);
        }
        const bool isNeeded = mention.role == Role::Needed || mention.role == Role::Called;
        report(mention, guess.isSure() || (isNeeded && !hasWorkedOutKeys), "is not in that table", guess);
    }

    bool isThisScript(const Vocabulary::Source& source) const {
        const Script* own = script_.source->copy.script;
        return &source == script_.source || (own && source.copy.script->name == own->name);
    }

    /// Returns whether something is reported.
    bool checkEarlyUse(const Mention& mention) {
        const KnownName& name = about(mention);
        if (name.isEngines() || testsFor(values_, mention)) return false;
        if (!mention.owner.empty() && aboutRootOf(mention).isEngines()) return false;
        bool isFunction = false;
        for (const auto& [other, source] : name.entries) {
            if (other->isEarly && source->isOriginal) return false;
            if (!other->isWrite() || !source->isPresent) continue;
            // Another script may load first, and a field may be set through another name of its table.
            if (!isThisScript(*source) || other->owner != mention.owner) return false;
            isFunction = isFunction || other->role == Role::SetToFunction;
        }
        // This is how a function of the engine's is wrapped.
        const bool mayBeWrapped = isFunction && mention.role == Role::Held && !name.isSetInOriginal;
        report(mention, !mayBeWrapped, "is used while the script loads, before its definition further down");
        return true;
    }

    KnownNames& known_;
    const ChangedScript& script_;
    const SharedValues& values_;
    const NameOfHash& nameOfHash_;
    std::optional<std::set<std::string>> localNames_;
    std::vector<Mistake> mistakes_;
};

}  // namespace

std::vector<Mistake> checkNewNames(KnownNames& known, const ChangedScript& script, const NameOfHash& nameOfHash) {
    return NameChecker(known, script, nameOfHash).run();
}

}  // namespace lupatch::checks
