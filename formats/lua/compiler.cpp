// Stock Lua has one kind of number and folds arithmetic. So each literal is swapped for a placeholder before the
// library compiles the text, and the placeholder constants are swapped back afterwards.
#include "lua/compiler.h"

#include <lua.hpp>

#include <charconv>
#include <functional>
#include <memory>
#include <random>

#include "base/encoding.h"
#include "base/hash.h"

namespace lupatch::lua {
namespace {

using LuaState = std::unique_ptr<lua_State, decltype(&lua_close)>;

LuaState load(std::string_view source) {
    if (unitSize(detectTextForm(asBytes(source.substr(0, 4))).encoding) != 1) {
        fail("the text is UTF-16, which Lua cannot read; save it as UTF-8");
    }
    source.remove_prefix(preambleSize(source));
    if (isBytecode(asBytes(source))) fail("expected Lua source text, but this is bytecode");
    LuaState state(luaL_newstate(), lua_close);
    if (!state) throw std::bad_alloc();
    if (luaL_loadbuffer(state.get(), source.data(), source.size(), "=") != 0) {
        const std::string message = printable(lua_tostring(state.get(), -1));
        fail("syntax error at line {}", message.starts_with(':') ? message.substr(1) : "?: " + message);
    }
    return state;
}

Chunk compileStock(std::string_view source) {
    const LuaState state = load(source);
    Bytes image;
    const auto collect = [](lua_State* /*state*/, const void* bytes, size_t size, void* out) {
        append(*static_cast<Bytes*>(out), {static_cast<const uint8_t*>(bytes), size});
        return 0;
    };
    lua_dump(state.get(), collect, &image);
    Chunk chunk = readChunk(image);
    chunk.header = kGameHeader;
    return chunk;
}

Chunk compileSwapped(std::string_view source, const std::vector<SourceLiteral>& literals,
                     const std::function<std::string(size_t)>& placeholder) {
    std::string text;
    size_t done = 0;
    for (size_t i = 0; i < literals.size(); ++i) {
        const SourceLiteral& literal = literals[i];
        const size_t start = text.size();
        text += source.substr(done, literal.digitsAt - done);
        if (literal.hasMinus()) text[start + literal.minusAt - done] = ' ';
        text += placeholder(i);
        done = literal.end;
    }
    text += source.substr(done);
    return compileStock(text);
}

/// Strings as placeholders are never folded. The digest keeps them apart from any string of the script.
class StringPlaceholders {
public:
    explicit StringPlaceholders(std::string_view source) : prefix_(digestOf(asBytes(source)).substr(0, 12)) {}

    std::string spell(size_t index) const { return fmt::format("'{}{}'", prefix_, index); }

    int indexOf(const Constant& constant) const {
        int index = -1;
        const std::string& text = constant.string;
        if (text.starts_with(prefix_)) std::from_chars(text.data() + prefix_.size(), text.data() + text.size(), index);
        return index;
    }

    /// The only number that the compiler makes up is the step of a `for` loop.
    void swapBack(Function& function, const std::vector<SourceLiteral>& literals) const {
        for (Constant& constant : function.constants) {
            if (constant.isNumber()) constant.number = Number::integer(1);
            if (const int index = indexOf(constant); index >= 0) constant = Constant::of(literals.at(index).value);
        }
    }

private:
    std::string prefix_;
};

/// For each literal, the first one with the same number and kind.
std::vector<size_t> firstEquals(const std::vector<SourceLiteral>& literals) {
    std::map<std::pair<Kind, uint64_t>, size_t> seen;
    std::vector<size_t> first;
    for (const SourceLiteral& literal : literals) {
        first.push_back(seen.try_emplace({literal.value.kind(), literal.value.bits()}, first.size()).first->second);
    }
    return first;
}

/// Numbers as placeholders give exactly the code that real numbers give. None where the compiler folded some.
std::optional<Chunk> compileWithNumbers(std::string_view source, const std::vector<SourceLiteral>& literals,
                                        const std::vector<size_t>& first) {
    std::mt19937_64 random(literals.size());
    std::map<double, Number> meaning = {{1.0, Number::integer(1)}};
    std::vector<double> standIns;
    for (size_t i = 0; i < literals.size(); ++i) {
        // From 2 to 3, so that no sum, product or remainder of two is another; 1 is also what a `for` loop gets.
        const bool isOne = literals[i].value == Number::integer(1);
        const double fresh = isOne ? 1 : 2 + static_cast<double>(random() >> 13) * 0x1p-51;
        standIns.push_back(first[i] == i ? fresh : standIns[first[i]]);
        if (meaning.try_emplace(standIns[i], literals[i].value).first->second != literals[i].value) return std::nullopt;
    }
    Chunk chunk = compileSwapped(source, literals, [&](size_t i) { return fmt::format(" {} ", standIns[i]); });
    bool folded = false;
    forEachFunction(chunk.main, [&](Function& function) {
        for (Constant& constant : function.constants) {
            if (!constant.isNumber()) continue;
            const auto entry = meaning.find(constant.number.asDouble());
            folded = folded || entry == meaning.end();
            if (!folded) constant.number = entry->second;
        }
    });
    return folded ? std::nullopt : std::optional(std::move(chunk));
}

size_t countArithmetic(const Function& main) {
    size_t count = 0;
    forEachFunction(main, [&](const Function& function) {
        for (int pc = 0; pc < function.size(); pc = function.next(pc)) {
            count += function.code[pc].op() >= Op::Add && function.code[pc].op() <= Op::Unm ? 1 : 0;
        }
    });
    return count;
}

}  // namespace

void checkSyntax(std::string_view source) {
    requireScriptSize(source);
    load(source);
}

Chunk compile(std::string_view source) {
    checkSyntax(source);
    const std::vector<SourceLiteral> literals = findLiterals(source);
    const std::vector<size_t> first = firstEquals(literals);
    const StringPlaceholders placeholders(source);
    Chunk unfolded = compileSwapped(source, literals, [&](size_t i) { return placeholders.spell(first[i]); });
    // A fold can land on a placeholder, as 1 * x does, so the operations are counted as well.
    std::optional<Chunk> exact = compileWithNumbers(source, literals, first);
    if (exact && countArithmetic(exact->main) == countArithmetic(unfolded.main)) return std::move(*exact);
    forEachFunction(unfolded.main, [&](Function& function) { placeholders.swapBack(function, literals); });
    return unfolded;
}

void shareConstants(Function& function) {
    forEachFunction(function, [](Function& f) {
        std::vector<Constant> shared;
        std::vector<int> newIndex;
        std::map<double, int> indexOfAmount;
        for (Constant& constant : f.constants) {
            const auto next = static_cast<int>(shared.size());
            newIndex.push_back(
                constant.isNumber() ? indexOfAmount.try_emplace(constant.number.asDouble(), next).first->second : next);
            if (newIndex.back() == next) shared.push_back(std::move(constant));
        }
        for (const ConstantUse& use : constantUses(f)) pointAt(f, use, newIndex[use.constant]);
        f.constants = std::move(shared);
    });
}

TracedChunk compileTraced(std::string_view source, const std::vector<SourceLiteral>& literals) {
    const StringPlaceholders placeholders(source);
    TracedChunk traced{compileSwapped(source, literals, [&](size_t i) { return placeholders.spell(i); }), {}};
    forEachFunction(traced.chunk.main, [&](Function& function) {
        for (const ConstantUse& use : constantUses(function)) {
            const Constant& constant = function.constants[use.constant];
            const int origin = placeholders.indexOf(constant);
            if (origin >= 0 || constant.isNumber()) traced.origins.push_back(origin);
        }
        placeholders.swapBack(function, literals);
    });
    return traced;
}

}  // namespace lupatch::lua
