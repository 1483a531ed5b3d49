// A script's words are its strings, its `true` and `false`, and its symbols: the names that it reads.
//
// Each use of a word has a position, which stored changes rely on. The words come after the script's numbers, so the
// first word's position is the count of numbers. No change of a number or of a word alters this order:
//
// - In bytecode it goes function by function, then by instruction, then B before C. A word is a GETGLOBAL, a LOADBOOL
//   that is not the result of a comparison, or an operand that is a string or a boolean. The name that SETGLOBAL
//   assigns is no word, and neither is a constant that an instruction takes directly as a table's key.
// - In source it goes token by token. A word is a string, `true`, `false`, or a name that neither follows `.`, `:`,
//   `local` or `function` nor stands before `=`. That counts locals too, so that counting needs no compiler.
#pragma once

#include <optional>

#include "base/datum.h"
#include "lua/constant_use.h"
#include "lua/lexer.h"

namespace lupatch::lua {

Datum flagOf(bool isSet);
bool isTrue(const Datum& flag);

/// The constant of a LOADBOOL, which holds its flag itself. Its field counts as Bx.
constexpr int kNoConstant = -1;

bool isKeyOperand(const Function& function, const ConstantUse& use);
std::vector<ConstantUse> wordUses(const Function& function);
Datum wordAt(const Function& function, const ConstantUse& use);
std::vector<Datum> wordsOf(const Chunk& chunk);

std::vector<Token> findWords(std::string_view source);
Datum wordOf(const Token& token);

/// New words for a script, by their position among its words alone.
using WordEdits = std::map<uint32_t, Datum>;

/// Leads from an instruction's operand to the position of its word among all of the script's values.
class WordPositions {
public:
    explicit WordPositions(const Chunk& bytecode);
    /// For the instructions that compileTraced makes of this source.
    explicit WordPositions(std::string_view source);

    /// Functions are numbered as forEachFunction visits them. The field of LOADK, LOADBOOL and GETGLOBAL is Bx. None if
    /// the operand is no word.
    std::optional<uint32_t> of(size_t function, int pc, Field field) const;

private:
    std::vector<std::map<std::pair<int, Field>, uint32_t>> positions_;
};

/// For each of wordsOf(chunk), where its token starts in the text that the chunk was decompiled to.
std::vector<std::optional<size_t>> wordOffsetsIn(std::string_view decompiled, const Chunk& chunk);

/// The offsets of the names that read a global, in no order.
std::vector<size_t> globalReadsIn(std::string_view source);

}  // namespace lupatch::lua
