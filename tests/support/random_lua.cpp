// A program is grown from the grammar below. Each rule is Lua text in which `$` and a letter stand for a part that is
// chosen at random; ProgramWriter::writePart lists the letters.
#include "support/random_lua.h"

#include <random>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace lupatch::test {
namespace {

struct GrammarRule {
    /// How often the rule is chosen, compared with the others of its table.
    size_t weight;
    std::string_view text;
};

// clang-format off
constexpr GrammarRule kSimpleStatements[] = {
    {8, "local $n = $e$+"}, {1, "local $n$+"}, {1, "local $n, $n$+"}, {1, "local $n, $n = $e, $e$+"},
    {1, "local $n, $n = $f$+"}, {1, "local $n, $n, $n = $e, $e$+"},
    {9, "$t = $e"}, {2, "$t, $t = $e, $e"}, {1, "$t, $t = $f"}, {1, "$t, $t, $t = $e, $e"},
    {9, "$f"},
};

constexpr GrammarRule kCompoundStatements[] = {
    {6, "if $c then $B end"}, {5, "if $c then $B else $B end"}, {1, "if $c then $B elseif $c then $B end"},
    {2, "if $c then $B elseif $c then $B else $B end"},
    {3, "while $c do $($L$) end"}, {1, "while true do $($L$) end"}, {3, "repeat $($L until $c$)"},
    {2, "for $($n = $e, $e do $+$L$) end"}, {1, "for $($n = $e, $e, $e do $+$L$) end"},
    {2, "for $($n, $n in $f do $+$L$) end"}, {1, "for $($n in $e, $e do $+$L$) end"},
    {3, "do $B end"},
    {2, "local function $n$+$F"}, {1, "function $g$F"}, {1, "function $v.$k$F"}, {1, "function $v:$k$F"},
};

constexpr GrammarRule kReturns[] = {{2, "return"}, {4, "return $e"}, {1, "return $e, $e"}, {1, "return $f"}};

constexpr GrammarRule kSimpleValues[] = {
    {24, "$v"}, {8, "$d"}, {1, "$d.5"}, {1, "-1$d"}, {4, "'$k'"}, {1, "nil"}, {1, "true"}, {1, "false"}, {1, "$."},
    {1, "{}"},
};

constexpr GrammarRule kCompoundValues[] = {
    {5, "$f"}, {1, "($f)"}, {4, "$p.$k"}, {2, "$p[$e]"},
    {2, "$v + $e"}, {1, "$e - $v"}, {1, "($e) * $v"}, {1, "$v % ($e)"}, {1, "$p ^ $d"}, {2, "$e .. $e"},
    {1, "- $p"}, {1, "#$p"}, {1, "not $e"},
    {3, "$e and $e"}, {3, "$e or $e"}, {2, "$c and $e or $e"}, {1, "($e or $e) and $e"}, {2, "$c"},
    {1, "{$e, $e}"}, {1, "{$k = $e, $k = $e}"}, {1, "{$e, [$e] = $e, $k = $e, $e}"},
    {2, "function$F"},
};

constexpr GrammarRule kSimpleConditions[] = {
    {6, "$v"}, {2, "not $v"}, {2, "$f"}, {1, "$p.$k"}, {2, "$p == $e"}, {1, "$p ~= $e"}, {1, "$p < $e"},
    {1, "$e <= $p"}, {1, "$p > $e"}, {1, "$e >= $p"},
};

constexpr GrammarRule kCompoundConditions[] = {
    {4, "$c and $c"}, {4, "$c or $c"}, {1, "($c or $c) and $c"}, {1, "$c and ($c or $c)"}, {1, "not ($c)"},
};

constexpr GrammarRule kCalls[] = {{3, "$p()"}, {4, "$p($e)"}, {2, "$p($e, $e)"}, {1, "$p:$k()"}, {1, "$p:$k($e)"}};
constexpr GrammarRule kCompoundPrefixes[] = {{3, "$p.$k"}, {1, "$p[$e]"}, {1, "$f"}};
constexpr GrammarRule kTargets[] = {{6, "$v"}, {2, "$p.$k"}, {1, "$p[$e]"}};
constexpr GrammarRule kParameters[] = {{3, ""}, {3, "$n"}, {2, "$n, $n"}, {1, "..."}, {1, "$n, ..."}};
// clang-format on

class ProgramWriter {
public:
    explicit ProgramWriter(uint32_t seed) : random_(seed) {}

    std::string writeProgram() {
        while (statementsLeft_ > 0) writeStatement();
        return text_;
    }

private:
    static constexpr int kDeepestBlock = 4;
    static constexpr int kDeepestValue = 4;

    /// The standard's distributions differ between libraries, so the generator's own output is used.
    size_t below(size_t bound) { return random_() % bound; }

    void writeOneOf(std::span<const GrammarRule> rules) {
        size_t total = 0;
        for (const GrammarRule& rule : rules) total += rule.weight;
        size_t ticket = below(total);
        for (; ticket >= rules.front().weight; rules = rules.subspan(1)) ticket -= rules.front().weight;
        const std::string_view rule = rules.front().text;
        for (size_t i = 0; i < rule.size(); ++i) {
            if (rule[i] == '$') {
                writePart(rule[++i]);
            } else {
                text_ += rule[i];
            }
        }
    }

    void writePart(char letter) {
        switch (letter) {
            case 'e':
                return writeNested(nestsDeeper(55) ? std::span<const GrammarRule>(kCompoundValues) : kSimpleValues);
            case 'c':
                return writeNested(nestsDeeper(45) ? std::span<const GrammarRule>(kCompoundConditions)
                                                   : kSimpleConditions);
            case 'f': return writeNested(kCalls);
            case 't': return writeNested(kTargets);
            case 'p': return nestsDeeper(25) ? writeNested(kCompoundPrefixes) : writeVariable();
            case 'v': return writeVariable();
            case 'g': text_ += "ABCDEF"[below(6)]; return;
            case 'k': text_ += "wxyz"[below(4)]; return;
            case 'd': text_ += std::to_string(below(10)); return;
            case '.': text_ += takesVarargs_ ? "..." : "nil"; return;
            case 'n': return writeNewName();
            case '+': return bringNewNamesIntoScope();
            case '(': return openScope();
            case ')': return closeScope();
            case 'L': return writeLoopBody();
            case 'F': return writeFunction();
            default: return writeBlock();
        }
    }

    bool nestsDeeper(size_t percent) { return valueDepth_ < kDeepestValue && below(100 + 50 * valueDepth_) < percent; }

    void writeNested(std::span<const GrammarRule> rules) {
        ++valueDepth_;
        writeOneOf(rules);
        --valueDepth_;
    }

    /// Writes a global, or a local of this function or of one around it.
    void writeVariable() {
        if (inScope_.empty() || below(5) < 2) return writePart('g');
        text_ += inScope_[below(inScope_.size())];
    }

    void writeNewName() {
        newNames_.push_back("v" + std::to_string(++nameCount_));
        text_ += newNames_.back();
    }

    void bringNewNamesIntoScope() {
        inScope_.insert(inScope_.end(), newNames_.begin(), newNames_.end());
        newNames_.clear();
    }

    void openScope() { scopeStarts_.push_back(inScope_.size()); }

    void closeScope() {
        inScope_.resize(scopeStarts_.back());
        scopeStarts_.pop_back();
    }

    void startLine() { text_ += "\n" + std::string(2 * static_cast<size_t>(blockDepth_), ' '); }

    void writeStatement() {
        --statementsLeft_;
        startLine();
        if (blockDepth_ < kDeepestBlock && statementsLeft_ > 0 && below(100) < 42)
            return writeOneOf(kCompoundStatements);
        writeOneOf(kSimpleStatements);
    }

    /// Writes up to four statements, and perhaps a `break` or a `return` after them.
    void writeStatements() {
        ++blockDepth_;
        for (size_t count = below(12) == 0 ? 0 : 1 + below(2) + below(3); count > 0; --count) {
            writeStatement();
            if (statementsLeft_ <= 0) break;
        }
        const size_t ending = below(100);
        if (isInLoop_ && ending < 25) {
            startLine();
            text_ += "break";
        } else if (ending >= 88) {
            startLine();
            writeOneOf(kReturns);
        }
        --blockDepth_;
        startLine();
    }

    void writeBlock() {
        openScope();
        writeStatements();
        closeScope();
    }

    void writeLoopBody() {
        const bool wasInLoop = std::exchange(isInLoop_, true);
        writeStatements();
        isInLoop_ = wasInLoop;
    }

    void writeFunction() {
        // In `local a = function() end` the function does not yet see `a`.
        std::vector<std::string> outerNewNames = std::exchange(newNames_, {});
        const bool wasInLoop = std::exchange(isInLoop_, false);
        const int outerValueDepth = std::exchange(valueDepth_, statementsLeft_ > 0 ? 0 : valueDepth_);
        openScope();
        text_ += '(';
        writeOneOf(kParameters);
        const bool tookVarargs = std::exchange(takesVarargs_, text_.ends_with("..."));
        text_ += ')';
        bringNewNamesIntoScope();
        writeStatements();
        text_ += "end";
        closeScope();
        takesVarargs_ = tookVarargs;
        valueDepth_ = outerValueDepth;
        isInLoop_ = wasInLoop;
        newNames_ = std::move(outerNewNames);
    }

    std::mt19937 random_;
    std::string text_;
    std::vector<std::string> inScope_;
    std::vector<size_t> scopeStarts_;
    /// The names of a declaration that is being written. Its own values cannot use them.
    std::vector<std::string> newNames_;
    int nameCount_ = 0;
    /// Once this many are written, the blocks that are still open get one statement each.
    int statementsLeft_ = 25;
    int blockDepth_ = 0;
    int valueDepth_ = 0;
    bool isInLoop_ = false;
    bool takesVarargs_ = true;
};

}  // namespace

std::string randomLuaProgram(uint32_t seed) {
    return ProgramWriter(seed).writeProgram();
}

}  // namespace lupatch::test
