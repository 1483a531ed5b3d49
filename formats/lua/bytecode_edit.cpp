// The compiler stores a value once per function, so a changed use needs a constant of its own. In order of preference
// it takes one that already has the new value, its old one if nothing else uses that, or a new one at the end.
// A B or C operand reaches only the first 256. When those are taken, a constant that only wide operands use moves to
// the end and leaves its place; when there is none, a LOADK is inserted before the instruction.
#include "lua/bytecode_edit.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/limits.h"

namespace lupatch::lua {
namespace {

Constant constantOfWord(const Datum& word) {
    if (word.type() != DatumType::Flag) return {.type = Constant::Type::String, .string = word.text()};
    return {.type = Constant::Type::Boolean, .boolean = static_cast<uint8_t>(isTrue(word))};
}

/// Takes the edits of the next `count` positions from `first` on, and counts them from zero.
template <class Edits>
Edits takeEdits(const Edits& edits, uint32_t& first, size_t count) {
    Edits own;
    for (auto edit = edits.lower_bound(first); edit != edits.end() && edit->first < first + count; ++edit)
        own.emplace(edit->first - first, edit->second);
    first += static_cast<uint32_t>(count);
    return own;
}

class FunctionEditor {
public:
    explicit FunctionEditor(Function& function) : function_(function), uses_(constantUses(function)) {
        useCount_.resize(function.constants.size());
        for (const ConstantUse& use : uses_) ++useCount_[use.constant];
        for (int i = 0; i < static_cast<int>(function.constants.size()); ++i) remember(i);
    }

    /// The edits count this function's numbers, and its words, from zero.
    void apply(const NumberEdits& numbers, const WordEdits& words) {
        std::map<std::pair<int, Field>, Constant> wanted;
        const std::vector<ConstantUse> ofNumbers = numberUses(function_);
        for (const auto& [position, number] : numbers)
            wanted[{ofNumbers[position].pc, ofNumbers[position].field}] = Constant::of(number);
        const std::vector<ConstantUse> ofWords = wordUses(function_);
        for (const auto& [position, word] : words) {
            const ConstantUse& use = ofWords[position];
            if (use.constant == kNoConstant) {
                function_.code[use.pc].setB(isTrue(word) ? 1 : 0);
            } else {
                wanted[{use.pc, use.field}] = constantOfWord(word);
            }
        }

        std::vector<std::pair<ConstantUse*, Constant>> changes;
        for (ConstantUse& use : uses_) {
            const auto edit = wanted.find({use.pc, use.field});
            if (edit != wanted.end() && edit->second != function_.constants[use.constant])
                changes.emplace_back(&use, edit->second);
        }
        // Releasing first lets a constant change in place when all of its uses change.
        for (const auto& change : changes) --useCount_[change.first->constant];
        for (const auto& [use, constant] : changes) {
            const std::optional<int> near = use->field == Field::Bx ? std::nullopt : nearConstant(*use, constant);
            use->constant = near ? *near : anyConstant(*use, constant);
            ++useCount_[use->constant];
        }
        writeOperands();
    }

private:
    using Key = std::tuple<Constant::Type, uint8_t, Kind, uint64_t, std::string>;

    static Key keyOf(const Constant& constant) {
        return {constant.type, constant.boolean, constant.number.kind(), constant.number.bits(), constant.string};
    }

    void remember(int index) { indexOf_.try_emplace(keyOf(function_.constants[index]), index); }

    int store(int index, Constant constant) {
        if (index == static_cast<int>(function_.constants.size())) {
            limits::require(function_.constants.size() + 1, limits::kConstants, "the number of constants");
            function_.constants.emplace_back();
            useCount_.push_back(0);
        }
        const auto old = indexOf_.find(keyOf(function_.constants[index]));
        if (old != indexOf_.end() && old->second == index) indexOf_.erase(old);
        if (index < kFirstConstant) indexOf_.erase(keyOf(constant));
        function_.constants[index] = std::move(constant);
        remember(index);
        return index;
    }

    int anyConstant(const ConstantUse& use, const Constant& constant) {
        if (const auto entry = indexOf_.find(keyOf(constant)); entry != indexOf_.end()) return entry->second;
        const bool free = useCount_[use.constant] == 0;
        return store(free ? use.constant : static_cast<int>(function_.constants.size()), constant);
    }

    std::optional<int> nearConstant(const ConstantUse& use, const Constant& constant) {
        const auto entry = indexOf_.find(keyOf(constant));
        if (entry != indexOf_.end() && entry->second < kFirstConstant) return entry->second;
        if (useCount_[use.constant] == 0) return store(use.constant, constant);
        const auto count = static_cast<int>(function_.constants.size());
        if (count < kFirstConstant) return store(count, constant);
        const std::optional<int> place = vacateNearPlace();
        return place ? std::optional(store(*place, constant)) : std::nullopt;
    }

    std::optional<int> vacateNearPlace() {
        if (nearPlacesTaken_) return std::nullopt;
        std::array<bool, kFirstConstant> pinned{};
        for (const ConstantUse& use : uses_) {
            if (use.field != Field::Bx && use.constant < kFirstConstant) pinned[use.constant] = true;
        }
        const auto place = static_cast<int>(std::ranges::find(pinned, false) - pinned.begin());
        nearPlacesTaken_ = place == kFirstConstant;
        if (nearPlacesTaken_) return std::nullopt;
        const int moved = store(static_cast<int>(function_.constants.size()), function_.constants[place]);
        std::swap(useCount_[place], useCount_[moved]);
        for (ConstantUse& use : uses_) {
            if (use.constant == place) use.constant = moved;
        }
        return place;
    }

    bool mustKeepOrder(const ConstantUse& b, const ConstantUse& c) const {
        const Constant& first = function_.constants[b.constant];
        if (first.isNumber()) return true;
        return first.type != Constant::Type::Nil && !isKeyOperand(function_, b) &&
               !function_.constants[c.constant].isNumber();
    }

    Instruction loadOf(const ConstantUse& use, int target) const {
        const Constant& constant = function_.constants[use.constant];
        const bool isFlag = constant.type == Constant::Type::Boolean;
        Instruction load{static_cast<uint32_t>(isFlag ? Op::LoadBool : Op::LoadK)};
        load.setA(target);
        isFlag ? load.setB(constant.boolean) : load.setBx(use.constant);
        return load;
    }

    void writeOperands() {
        std::vector<ConstantUse> loaded;
        for (size_t i = 0; i < uses_.size(); ++i) {
            const ConstantUse& use = uses_[i];
            const auto isFar = [](const ConstantUse& u) {
                return u.field != Field::Bx && u.constant >= kFirstConstant;
            };
            // Where C is loaded, a number or a word in B is loaded before it, so that the values keep their order.
            const bool precedesFar = i + 1 < uses_.size() && uses_[i + 1].pc == use.pc && isFar(uses_[i + 1]);
            if (isFar(use) || (precedesFar && mustKeepOrder(use, uses_[i + 1]))) {
                loaded.push_back(use);
            } else {
                pointAt(function_, use, use.constant);
            }
        }
        if (!loaded.empty()) insertLoads(loaded);
    }

    void insertLoads(const std::vector<ConstantUse>& loaded) {
        const int scratch = function_.stackSize;
        if (scratch + 2 > kMaxRegisters) fail("a function has no free constant or register left for the new value");
        function_.stackSize = static_cast<uint8_t>(scratch + 2);
        const auto newPc = [&](int pc) {
            return pc + static_cast<int>(std::ranges::lower_bound(loaded, pc, {}, &ConstantUse::pc) - loaded.begin());
        };
        for (int pc = 0; pc < function_.size(); pc = function_.next(pc)) {
            Instruction& instruction = function_.code[pc];
            if (instruction.op() == Op::LoadBool && instruction.c() != 0 && newPc(pc + 2) != newPc(pc) + 2) {
                fail("a function skips the instruction that needs a new constant");
            }
            if (!instruction.jumps()) continue;
            const int distance = newPc(instruction.target(pc)) - newPc(pc) - 1;
            if (std::abs(distance) > kLongestJump) fail("a function would grow past the reach of its jumps");
            instruction.setSbx(distance);
        }
        for (LocalVariable& local : function_.locals) {
            for (uint32_t* pc : {&local.startPc, &local.endPc}) {
                *pc = static_cast<uint32_t>(newPc(static_cast<int>(std::min<size_t>(*pc, function_.code.size()))));
            }
        }

        std::vector<Instruction> code;
        std::vector<uint32_t> lines;
        auto load = loaded.begin();
        for (int pc = 0; pc < function_.size(); ++pc) {
            Instruction instruction = function_.code[pc];
            for (; load != loaded.end() && load->pc == pc; ++load) {
                const int target = load->field == Field::B ? scratch : scratch + 1;
                load->field == Field::B ? instruction.setB(target) : instruction.setC(target);
                code.push_back(loadOf(*load, target));
            }
            code.push_back(instruction);
            if (pc < static_cast<int>(function_.lines.size())) lines.resize(code.size(), function_.lines[pc]);
        }
        function_.code = std::move(code);
        function_.lines = std::move(lines);
    }

    Function& function_;
    std::vector<ConstantUse> uses_;
    std::vector<int> useCount_;
    std::map<Key, int> indexOf_;
    bool nearPlacesTaken_ = false;
};

}  // namespace

void editLiterals(Chunk& chunk, const NumberEdits& numbers, const WordEdits& words) {
    for (const auto& [position, number] : numbers) {
        if (number.kind() == Kind::Integer && !chunk.hasIntegers()) fail("this bytecode has no integers");
    }
    uint32_t firstNumber = 0;
    uint32_t firstWord = 0;
    forEachFunction(chunk.main, [&](Function& function) {
        const NumberEdits ownNumbers = takeEdits(numbers, firstNumber, numberUses(function).size());
        const WordEdits ownWords = takeEdits(words, firstWord, wordUses(function).size());
        if (!ownNumbers.empty() || !ownWords.empty()) FunctionEditor(function).apply(ownNumbers, ownWords);
    });
}

}  // namespace lupatch::lua
