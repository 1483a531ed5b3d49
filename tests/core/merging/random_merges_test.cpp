// Merges random pairs and triples of edits to scripts of near-identical blocks. The edits are made to a model in which
// each line and variable has an identity, so making them all gives the right merge. Both are then run.
// LUPATCH_SEQUENCES sets how many seeds run, and LUPATCH_FIRST_SEQUENCE the first.
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <iostream>
#include <random>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "core/merging/merge_mods.h"
#include "core/sequences/seeds.h"
#include "files/script_code.h"
#include "patch/line_diff.h"

namespace lupatch::test {
namespace {

enum class BlockKind : uint8_t { Level, Object, Function, Results, Wave };

struct ModelLine {
    int id = 0;
    /// `#` stands for the amount, `$` for the block's key and `@` for an argument that an edit may add.
    std::string code;
    int amount = 0;
    std::string argument;
    /// The variables of the block's list that it uses.
    std::vector<std::string> uses;
    /// A removed line stays, so that other edits still find their place beside it.
    bool isRemoved = false;
};

struct ModelBlock {
    int id = 0;
    BlockKind kind = BlockKind::Level;
    /// The local, global or field that the block builds.
    std::string object;
    /// The parameters, or the locals of one declaration.
    std::vector<std::string> variables;
    std::vector<ModelLine> lines;
    bool isMethod = false;
    bool isRemoved = false;
};

using ModelScript = std::vector<ModelBlock>;

std::string textOfBlock(const ModelBlock& block) {
    std::string body;
    for (const ModelLine& line : block.lines) {
        if (line.isRemoved) continue;
        body += replaceAll(replaceAll(line.code, "#", std::to_string(line.amount)), "@", line.argument) + "\n";
    }
    body = replaceAll(body, "$", std::to_string(100000007 + block.id));
    if (block.kind == BlockKind::Level || block.kind == BlockKind::Object) return body;
    const std::string names = join(block.variables, ", ");
    const std::string function = fmt::format("T{}F{}", block.isMethod ? ":" : ".", block.id);
    if (block.kind == BlockKind::Function)
        return fmt::format("function {0}({1})\n{2}end\n{0}('{3}')\n", function, names, body,
                           join(block.variables, "', '"));
    if (block.kind == BlockKind::Results) body = fmt::format("local {} = Get()\n{}", names, body);
    return fmt::format("function {0}()\n{1}end\n{0}()\n", function, body);
}

std::string textOfModel(const ModelScript& script) {
    std::string text = "local mgr = Manager()\nlocal g, m, p\n";
    for (const ModelBlock& block : script) text += block.isRemoved ? "" : textOfBlock(block);
    return text + "mgr:Done()\n";
}

/// False if what it changes is gone, or the result uses a variable that is.
using ModelEdit = std::function<bool(ModelScript&)>;

class RandomMerge {
public:
    explicit RandomMerge(int seed) : random_(static_cast<unsigned>(seed)) {
        const size_t mainKind = below(5);
        sharesModes_ = below(2) == 0;
        object_ = std::vector{"o", "T.o", "p"}[below(3)];
        for (size_t count = 3 + below(4); count > 0; --count)
            original.push_back(newBlock(static_cast<BlockKind>(below(4) == 0 ? below(5) : mainKind)));
        focus_ = below(original.size());
        for (const size_t count = 2 + below(2); edits.size() < count;) {
            if (ModelEdit edit = newEdit()) edits.push_back(std::move(edit));
        }
    }

    ModelScript original;
    std::vector<ModelEdit> edits;

private:
    size_t below(size_t count) { return random_() % count; }

    ModelBlock newBlock(BlockKind kind) {
        ModelBlock block{++lastId_, kind};
        const auto add = [&](const std::string& code, std::vector<std::string> uses = {}) {
            const int amount = kind == BlockKind::Wave ? 5 : 10 + 10 * static_cast<int>(below(3));
            block.lines.push_back({++lastId_, code, amount, "", std::move(uses)});
        };
        if (kind == BlockKind::Level) {
            block.object = "g";
            for (const char* code : {"g = Score()", "g:Add(BRONZE, #@)", "g:Add(GOLD, #@)"}) add(code);
            add(fmt::format("m = Mode('island{}')", sharesModes_ ? 0 : block.id));
            for (const char* code : {"m:Set(g@)", "mgr:Register($, m@)"}) add(code);
        } else if (kind == BlockKind::Object) {
            block.object = object_;
            for (const char* code : {" = New('n$')", ".Size(#@)", ".Tint(#@)"}) add(object_ + code);
        } else if (kind == BlockKind::Wave) {
            for (const char* name : {"Spawn", "Wait", "Roar", "Spawn", "Flash", "Fade"})
                add(name + std::string("(#@)"));
        } else {
            block.variables = {"a", "b"};
            add("Begin(#@)");
            add("Aim(a, #@)", {"a"});
            add("Hit(b, #@)", {"b"});
            add("Finish(#@)");
        }
        return block;
    }

    /// Two edits that claim one thing have no single right merge, so they are never combined.
    bool claim(const std::vector<std::string>& things) {
        if (std::ranges::any_of(things, [&](const std::string& thing) { return claimed_.contains(thing); }))
            return false;
        claimed_.insert(things.begin(), things.end());
        return true;
    }

    template <class Items>
    static auto withId(Items& items, int id) {
        return std::ranges::find_if(items, [&](const auto& item) { return item.id == id; });
    }

    static ModelEdit inBlock(int id, const std::function<bool(ModelBlock&)>& change) {
        return [=](ModelScript& script) {
            ModelBlock& block = *withId(script, id);
            if (block.isRemoved || !change(block)) return false;
            return std::ranges::all_of(block.lines, [&](const ModelLine& line) {
                return line.isRemoved || std::ranges::all_of(line.uses, [&](const std::string& name) {
                           return std::ranges::count(block.variables, name) != 0;
                       });
            });
        };
    }

    static ModelEdit inLine(int block, int id, const std::function<void(ModelLine&)>& change) {
        return inBlock(block, [=](ModelBlock& found) {
            ModelLine& line = *withId(found.lines, id);
            if (line.isRemoved) return false;
            change(line);
            return true;
        });
    }

    /// Empty if the edit that was drawn does not suit the script.
    ModelEdit newEdit() {
        const size_t at = below(3) == 0 ? below(original.size()) : focus_;
        const ModelBlock& block = original[at];
        const ModelLine& line = block.lines[below(block.lines.size())];
        const int fresh = ++lastId_;
        const bool hasAmount = line.code.find('#') != std::string::npos;
        switch (below(12)) {
            case 0:
            case 1:
                if (!hasAmount || !claim({fmt::format("amount {}", line.id)})) return {};
                return inLine(block.id, line.id, [=](ModelLine& found) { found.amount = 1000 + fresh; });
            case 2:
                if (line.code.find('@') == std::string::npos || !claim({fmt::format("line {}", line.id)})) return {};
                return inLine(block.id, line.id,
                              [=](ModelLine& found) { found.argument = fmt::format(", {}", fresh); });
            case 3:
                if (!hasAmount || !line.uses.empty() ||
                    !claim({fmt::format("line {}", line.id), fmt::format("twins {}", block.id)})) {
                    return {};
                }
                return inLine(block.id, line.id, [](ModelLine& found) { found.isRemoved = true; });
            case 4:
            case 5:
            case 6: return addLine(block, line.id, fresh);
            case 7:
            case 8: return pasteBlock(below(2) == 0 ? block : original[below(original.size())], at + below(2), fresh);
            case 9: return below(2) == 0 ? moveBlock(at, below(original.size() + 1)) : removeBlock(at);
            default: return block.kind == BlockKind::Wave ? moveTwin(block) : changeVariables(block);
        }
    }

    ModelEdit addLine(const ModelBlock& block, int after, int fresh) {
        if (claimed_.contains(fmt::format("order {}", block.id))) return {};
        claimed_.insert(fmt::format("added {}", block.id));
        ModelLine line{fresh, fmt::format("Log{}(#)", fresh), fresh};
        if (!block.object.empty()) line.code = fmt::format("{}.Extra{}(#)", block.object, fresh);
        if (!block.variables.empty()) {
            line.uses = below(2) == 0 ? block.variables : std::vector{block.variables[below(2)]};
            line.code = fmt::format("Log{}({})", fresh, join(line.uses, ", "));
        }
        return inBlock(block.id, [=](ModelBlock& found) {
            found.lines.insert(withId(found.lines, after) + 1, line);
            return true;
        });
    }

    int idAt(size_t gap) const { return gap < original.size() ? original[gap].id : 0; }

    ModelEdit pasteBlock(ModelBlock copy, size_t gap, int fresh) {
        if (claimed_.contains(fmt::format("moved {}", gap))) return {};
        claimed_.insert(fmt::format("pasted {}", gap));
        copy.id = fresh;
        return [copy, next = idAt(gap)](ModelScript& script) {
            script.insert(withId(script, next), copy);
            return true;
        };
    }

    ModelEdit moveBlock(size_t at, size_t gap) {
        std::vector<std::string> things = {"blocks"};
        for (const size_t touched : {at, at + 1, gap}) {
            things.push_back(fmt::format("moved {}", touched));
            things.push_back(fmt::format("pasted {}", touched));
        }
        if (gap == at || gap == at + 1 || !claim(things)) return {};
        return [id = idAt(at), next = idAt(gap)](ModelScript& script) {
            const ModelBlock block = *withId(script, id);
            script.erase(withId(script, id));
            script.insert(withId(script, next), block);
            return true;
        };
    }

    ModelEdit removeBlock(size_t at) {
        if (!claim({"blocks"})) return {};
        return [before = original[at]](ModelScript& script) {
            ModelBlock& block = *withId(script, before.id);
            block.isRemoved = true;
            // To take lines out of a block agrees with taking all of it out.
            return block.variables == before.variables && std::ranges::all_of(block.lines, [&](const ModelLine& line) {
                       const auto old = withId(before.lines, line.id);
                       return old != before.lines.end() && old->amount == line.amount && line.argument.empty();
                   });
        };
    }

    ModelEdit moveTwin(const ModelBlock& block) {
        if (!claim({fmt::format("order {}", block.id), fmt::format("added {}", block.id),
                    fmt::format("twins {}", block.id)})) {
            return {};
        }
        return inBlock(block.id, [id = block.lines[below(2) * 3].id](ModelBlock& found) {
            const auto line = withId(found.lines, id);
            std::rotate(line, line + 1, found.lines.end());
            return true;
        });
    }

    ModelEdit changeVariables(const ModelBlock& block) {
        if (block.variables.empty() || !claim({fmt::format("variables {}", block.id)})) return {};
        return inBlock(block.id, [how = below(5), first = block.lines[1]](ModelBlock& found) {
            std::vector<std::string>& names = found.variables;
            if (how == 0) std::swap(names[0], names[1]);
            if (how == 1) names.emplace_back("n");
            if (how == 2) {
                names.erase(names.begin());
                ModelLine& user = *withId(found.lines, first.id);
                user.isRemoved = true;
                return user.amount == first.amount && user.argument.empty();
            }
            found.isMethod = how == 3 && found.kind == BlockKind::Function;
            if (how >= 3 && !found.isMethod) names.insert(names.begin(), "n");
            return true;
        });
    }

    std::mt19937 random_;
    int lastId_ = 0;
    bool sharesModes_ = false;
    std::string object_;
    /// The block that most edits go to, so that they meet.
    size_t focus_ = 0;
    std::set<std::string> claimed_;
};

/// The script with all the edits, made in each order, as additions at one place may come in any.
std::vector<std::string> rightMerges(const RandomMerge& merge) {
    std::vector<size_t> order(merge.edits.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::string> texts;
    do {
        ModelScript script = merge.original;
        if (std::ranges::all_of(order, [&](size_t edit) { return merge.edits[edit](script); }))
            texts.push_back(textOfModel(script));
    } while (std::ranges::next_permutation(order).found);
    return texts;
}

bool runsLikeAny(const Payload& merged, const std::vector<std::string>& texts) {
    try {
        const std::vector<double> calls = callsMadeBy(merged);
        return std::ranges::any_of(
            texts, [&](const std::string& text) { return callsMadeBy(scriptIn(merged.language, text)) == calls; });
    } catch (const Error&) {
        return false;
    }
}

TEST(RandomMerges, AreRightOrRefused) {
    size_t right = 0;
    size_t refused = 0;
    size_t overlapping = 0;
    size_t wrong = 0;
    for (const int seed : sequenceSeeds(60)) {
        const RandomMerge merge(seed);
        const std::string original = textOfModel(merge.original);
        std::vector<std::string> edited;
        std::string edits;
        for (const ModelEdit& edit : merge.edits) {
            ModelScript script = merge.original;
            ASSERT_TRUE(edit(script));
            edited.push_back(textOfModel(script));
            edits += "a mod:\n" + patch::unifiedDiff(original, edited.back());
        }
        const std::vector<std::string> expected = rightMerges(merge);
        const Language language = seed % 2 == 0 ? Language::LuaSource : Language::Bytecode;
        const std::optional<Payload> merged = mergeMods(scriptIn(language, original), edited);
        if (!merged) {
            ++refused;
            overlapping += expected.empty() ? 1 : 0;
        } else if (runsLikeAny(*merged, expected)) {
            ++right;
        } else {
            ++wrong;
            const auto shown = [](const Payload& script) {
                return ScriptReader().codeOf(script)->value_or(CodeText()).text;
            };
            ADD_FAILURE() << "seed " << seed << '\n'
                          << edits << (expected.empty() ? "merged:\n" : "differs:\n")
                          << patch::unifiedDiff(shown(scriptIn(language, expected.empty() ? original : expected[0])),
                                                shown(*merged));
        }
    }
    std::cout << fmt::format("{} right, {} refused ({} of them have no right merge), {} wrong\n", right, refused,
                             overlapping, wrong);
    EXPECT_GE(right * 100, (right + refused - overlapping) * 80);
}

}  // namespace
}  // namespace lupatch::test
