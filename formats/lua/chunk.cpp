#include "lua/chunk.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "lua/validate.h"

namespace lupatch::lua {
namespace {

enum Tag : uint8_t { kNilTag = 0, kBooleanTag = 1, kDecimalTag = 3, kStringTag = 4, kIntegerTag = 0xFE };

bool isLittleEndian(const Header& header) {
    return header[6] == 1;
}

size_t lengthWidth(const Header& header) {
    return header[8];
}

class ChunkReader {
public:
    explicit ChunkReader(ByteView bytes) : reader_(bytes, "the Lua bytecode") {}

    Chunk read() {
        std::ranges::copy(reader_.take(header_.size()), header_.begin());
        const Header& h = header_;
        if (!std::equal(h.begin(), h.begin() + 6, kGameHeader.begin()) || h[6] > 1 || h[7] != 4 ||
            (h[8] != 4 && h[8] != 8) || h[9] != 4 || h[10] != 8 || (h[11] != 0 && h[11] != 8)) {
            fail("the Lua header is {:02X}; expected Lua 5.1 with 8-byte numbers, such as {:02X}", fmt::join(h, " "),
                 fmt::join(kGameHeader, " "));
        }
        Chunk chunk{header_, function(0), {}};
        chunk.trailing = toBytes(reader_.take(reader_.remaining()));
        return chunk;
    }

private:
    uint64_t word(size_t width) {
        const ByteView bytes = reader_.take(width);
        uint64_t value = 0;
        for (size_t i = 0; i < width; ++i) value = value << 8 | bytes[isLittleEndian(header_) ? width - 1 - i : i];
        return value;
    }

    uint32_t u32() { return static_cast<uint32_t>(word(4)); }
    std::string string() { return std::string(asText(reader_.take(word(lengthWidth(header_))))); }

    /// How many items of one kind all functions together have so far, and may have.
    struct Total {
        std::string_view what;
        uint64_t limit = 0;
        uint64_t count = 0;
    };

    template <class T, class ReadOne>
    void list(std::vector<T>& items, Total& total, ReadOne&& readOne) {
        const uint32_t count = u32();
        limits::require(total.count += count, total.limit, total.what);
        for (uint32_t i = 0; i < count; ++i) items.push_back(readOne());
    }

    Constant constant() {
        switch (const uint8_t tag = reader_.u8()) {
            case kNilTag: return {};
            case kBooleanTag: return {Constant::Type::Boolean, reader_.u8()};
            case kDecimalTag: return Constant::of(Number::fromBits(Kind::Decimal, word(8)));
            case kIntegerTag:
                if (header_[11] == 0)
                    fail("the constant at byte {} is an integer, but the header says that there are none",
                         reader_.position() - 1);
                return Constant::of(Number::fromBits(Kind::Integer, word(8)));
            case kStringTag: {
                std::string text = string();
                if (!text.ends_with('\0')) fail("a string constant before byte {} has no end", reader_.position());
                text.pop_back();
                return {Constant::Type::String, 0, {}, std::move(text)};
            }
            default: fail("the constant at byte {} has the unknown tag {:#x}", reader_.position() - 1, tag);
        }
    }

    Function function(uint64_t depth) {
        limits::require(depth, limits::kNesting, "the nesting of functions");
        Function f{{string()}, u32(), u32(), reader_.u8(), reader_.u8(), reader_.u8(), reader_.u8()};
        list(f.code, instructions_, [&] { return Instruction{u32()}; });
        list(f.constants, constants_, [&] { return constant(); });
        list(f.children, functions_, [&] { return function(depth + 1); });
        list(f.lines, lines_, [&] { return u32(); });
        list(f.locals, debugNames_, [&] { return LocalVariable{{string()}, u32(), u32()}; });
        list(f.upvalueNames, debugNames_, [&] { return DebugName{string()}; });
        validate(f);
        return f;
    }

    Reader reader_;
    Header header_{};
    Total instructions_{"the number of instructions", limits::kInstructions};
    Total constants_{"the number of constants", limits::kConstants};
    Total functions_{"the number of functions", limits::kFunctions, 1};
    Total lines_{"the number of lines", limits::kInstructions};
    Total debugNames_{"the number of locals and upvalues", limits::kScriptTokens};
};

class ChunkWriter {
public:
    explicit ChunkWriter(const Chunk& chunk) : chunk_(chunk) {}

    Bytes write() {
        append(out_, chunk_.header);
        function(chunk_.main);
        append(out_, chunk_.trailing);
        return std::move(out_);
    }

private:
    void word(uint64_t value, size_t width = 4) {
        for (size_t i = 0; i < width; ++i) {
            out_.push_back(static_cast<uint8_t>(value >> 8 * (isLittleEndian(chunk_.header) ? i : width - 1 - i)));
        }
    }

    void string(std::string_view stored) {
        word(stored.size(), lengthWidth(chunk_.header));
        append(out_, asBytes(stored));
    }

    template <class T, class WriteOne>
    void list(const std::vector<T>& items, WriteOne&& writeOne) {
        word(items.size());
        for (const T& item : items) writeOne(item);
    }

    void constant(const Constant& k) {
        switch (k.type) {
            case Constant::Type::Nil: out_.push_back(kNilTag); break;
            case Constant::Type::Boolean:
                out_.push_back(kBooleanTag);
                out_.push_back(k.boolean);
                break;
            case Constant::Type::Number: {
                const Number number = chunk_.hasIntegers() ? k.number : Number::decimal(k.number.asDouble());
                out_.push_back(number.kind() == Kind::Integer ? kIntegerTag : kDecimalTag);
                word(number.bits(), 8);
                break;
            }
            case Constant::Type::String:
                out_.push_back(kStringTag);
                string(k.string + '\0');
                break;
        }
    }

    void function(const Function& f) {
        string(f.source.stored);
        word(f.firstLine);
        word(f.lastLine);
        for (const uint8_t byte : {f.upvalueCount, f.parameterCount, f.varargFlags, f.stackSize}) out_.push_back(byte);
        list(f.code, [&](Instruction instruction) { word(instruction.word); });
        list(f.constants, [&](const Constant& k) { constant(k); });
        list(f.children, [&](const Function& child) { function(child); });
        list(f.lines, [&](uint32_t line) { word(line); });
        list(f.locals, [&](const LocalVariable& local) {
            string(local.name.stored);
            word(local.startPc);
            word(local.endPc);
        });
        list(f.upvalueNames, [&](const DebugName& name) { string(name.stored); });
    }

    const Chunk& chunk_;
    Bytes out_;
};

}  // namespace

int Function::next(int pc) const {
    const Instruction instruction = code[pc];
    if (instruction.op() == Op::Closure) return pc + 1 + children[instruction.bx()].upvalueCount;
    return instruction.op() == Op::SetList && instruction.c() == 0 ? pc + 2 : pc + 1;
}

bool isBytecode(ByteView payload) {
    return !payload.empty() && payload[0] == kGameHeader[0];
}

Chunk readChunk(ByteView bytes) {
    limits::require(bytes.size(), limits::kScriptBytes, "the script's size");
    return ChunkReader(bytes).read();
}

Bytes writeChunk(const Chunk& chunk) {
    return ChunkWriter(chunk).write();
}

void stripDebugData(Function& function) {
    forEachFunction(function, [](Function& f) {
        f.source = {};
        f.lines.clear();
        f.locals.clear();
        f.upvalueNames.clear();
    });
}

}  // namespace lupatch::lua
