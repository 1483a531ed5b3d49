// The check of new code, on Lua that we did not write: Debian's mrrescue and minetest-data, where they are installed.
// Each file is taken out and put back as new code, first as it is and then with one name misspelt.
#include <iostream>
#include <random>

#include "base/text.h"
#include "checks/new_names.h"
#include "checks/written_script.h"
#include "files/payload.h"
#include "game/load.h"
#include "lua/compiler.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

class RealCodeCheck : public Sandbox {
protected:
    void measure(const fs::path& path, int slipsPerFile) {
        const GamePointer real = loadGame(Scope::of(path), Catalog::builtIn());
        const std::vector<Vocabulary::Source>& sources = real->vocabulary().sources();
        for (size_t i = 0; i < sources.size(); ++i) {
            const auto [inFile, script] = sources[i].copy;
            if (!script->isReadable()) continue;
            const Payload payload = readPayload(*real, *inFile, *script);
            const std::string text = sourceText(payload.bytes);
            std::vector<Vocabulary::Source> others = sources;
            others.erase(others.begin() + static_cast<ptrdiff_t>(i));
            lines_ += splitLines(text).size();
            std::set<std::string> reported;
            for (const checks::Mistake& mistake : mistakesIn(sources[i], text, others)) {
                if (!reported.insert(mistake.mention.path()).second) continue;
                ++(mistake.isHang ? falseHangs_ : falseWarnings_);
                if (mistake.isHang) std::cout << script->path << ": " << mistake.words << "\n";
            }
            const std::vector<lua::Token> names = knownNamesIn(text, script->values, Vocabulary(others));
            for (int slip = 0; slip < slipsPerFile && !names.empty(); ++slip)
                misspell(names[random_() % names.size()], text, payload, sources[i].copy, others);
        }
        std::cout << fmt::format("{} lines: {} false hangs, {} warnings. {} slips: {} caught, {} of them as hangs\n",
                                 lines_, falseHangs_, falseWarnings_, slips_, caught_, caughtAsHangs_);
    }

    size_t lines_ = 0;
    size_t falseHangs_ = 0;
    size_t slips_ = 0;
    size_t caught_ = 0;

private:
    static std::vector<checks::Mistake> mistakesIn(Vocabulary::Source added, const std::string& text,
                                                   std::vector<Vocabulary::Source> sources) {
        added.isOriginal = false;
        sources.push_back(added);
        const Vocabulary vocabulary(std::move(sources));
        checks::KnownNames known(vocabulary);
        const auto localNames = [&] { return checks::localNamesIn(lua::compile(text)); };
        return checks::checkNewNames(known, {&vocabulary.sources().back(), {}, localNames},
                                     [](uint32_t) { return ""; });
    }

    /// The globals and fields of five letters or more that the rest of the game has too.
    static std::vector<lua::Token> knownNamesIn(const std::string& text, const SharedValues& values,
                                                const Vocabulary& rest) {
        const std::set<std::string> locals = checks::localNamesIn(lua::compile(text));
        checks::KnownNames known(rest);
        std::vector<lua::Token> names = lua::codeTokens(text);
        std::erase_if(names, [&](const lua::Token& token) {
            const std::string name(token.text);
            const auto isKnown = [&](const Mention& mention) {
                return mention.type != Mention::Type::Text && known.of(mention.type, name).isGames();
            };
            return token.type != lua::Token::Type::Name || name.size() < 5 || locals.contains(name) ||
                   std::ranges::none_of(mentionsNamed(values, name), isKnown);
        });
        return names;
    }

    void misspell(const lua::Token& name, std::string text, const Payload& payload, const ScriptCopy& copy,
                  const std::vector<Vocabulary::Source>& others) {
        std::string slip(name.text);
        const size_t place = random_() % (slip.size() - 1);
        const auto letter = static_cast<char>('a' + random_() % 26);
        switch (random_() % 5) {
            case 0: slip.erase(place + 1, 1); break;
            case 1: slip.insert(place, 1, letter); break;
            case 2: slip[place] = letter; break;
            case 3: std::swap(slip[place], slip[place + 1]); break;
            default:
                slip[place] = lowerCase(slip[place]) == slip[place] ? upperCase(slip.substr(place, 1))[0]
                                                                    : lowerCase(slip[place]);
        }
        if (slip == name.text || !lua::isIdentifier(slip)) return;
        text.replace(name.at, name.text.size(), slip);
        const SharedValues values(analysePayload(withBytes(payload, toBytes(text)), Catalog()));
        std::vector<checks::Mistake> mistakes = mistakesIn({values, copy, false, true}, text, others);
        std::erase_if(mistakes, [&](const checks::Mistake& mistake) { return mistake.mention.name != slip; });
        ++slips_;
        caught_ += mistakes.empty() ? 0 : 1;
        caughtAsHangs_ += std::ranges::any_of(mistakes, &checks::Mistake::isHang) ? 1 : 0;
        if (mistakes.empty() && environmentVariable("LUPATCH_SEQUENCES"))
            std::cout << fmt::format("missed {} for {} in {}:{}\n", slip, name.text, copy.script->path, name.line);
    }

    std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the figures are to be the same in every run
    size_t falseWarnings_ = 0;
    size_t caughtAsHangs_ = 0;
};

TEST_F(RealCodeCheck, OfMrRescue) {
    const fs::path path = "/usr/share/games/mrrescue/mrrescue.love";
    if (!pathExists(path)) GTEST_SKIP() << "mrrescue is not installed";
    measure(path, environmentVariable("LUPATCH_SEQUENCES") ? 12 : 1);
    EXPECT_LT(1000 * falseHangs_, lines_);
    EXPECT_GT(100 * caught_, 85 * slips_);
}

/// The folder in LUPATCH_REAL_LUA, such as that of minetest-data.
TEST_F(RealCodeCheck, OfAnyFolder) {
    const auto path = environmentVariable("LUPATCH_REAL_LUA");
    if (!path) GTEST_SKIP() << "needs LUPATCH_REAL_LUA";
    measure(toPath(*path), 4);
    EXPECT_LT(1000 * falseHangs_, lines_);
}

}  // namespace
}  // namespace lupatch::test
