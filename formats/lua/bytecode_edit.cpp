// The compiler stores a value once per function, so a changed use needs a constant of its own. In order of preference
// it takes one that already has the new number, its old one if nothing else uses that, or a new one at the end.
// A B or C operand reaches only the first 256. When those are taken, a constant that only wide operands use moves to
// the end and leaves its place; when there is none, a LOADK is inserted before the instruction.
#include "lua/bytecode_edit.h"

#include <algorithm>
#include <optional>

#include "base/limits.h"

namespace lupatch::lua {
namespace {

class FunctionEditor {
public:
    explicit FunctionEditor(Function& function) : function_(function), uses_(constantUses(function)) {
        useCount_.resize(function.constants.size());
        for (const ConstantUse& use : uses_) ++useCount_[use.constant];
        for (int i = 0; i < static_cast<int>(function.constants.size()); ++i) remember(i);
    }

    /// `edits` counts this function's literals from zero.
    void apply(const NumberEdits& edits) {
        std::vector<std::pair<ConstantUse*, Number>> changes;
        uint32_t position = 0;
        for (ConstantUse& use : uses_) {
            const Constant& constant = function_.constants[use.constant];
            if (!constant.isNumber()) continue;
            const auto edit = edits.find(position++);
            if (edit != edits.end() && edit->second != constant.number) changes.emplace_back(&use, edit->second);
        }
        // Releasing first lets a constant change in place when all of its uses change.
        for (const auto& change : changes) --useCount_[change.first->constant];
        for (const auto& [use, number] : changes) {
            const std::optional<int> near = use->field == Field::Bx ? std::nullopt : nearConstant(*use, number);
            use->constant = near ? *near : anyConstant(*use, number);
            ++useCount_[use->constant];
        }
        writeOperands();
    }

private:
    using Key = std::pair<Kind, uint64_t>;

    void remember(int index) {
        const Constant& constant = function_.constants[index];
        if (constant.isNumber()) indexOf_.try_emplace({constant.number.kind(), constant.number.bits()}, index);
    }

    int store(int index, Constant constant) {
        if (index == static_cast<int>(function_.constants.size())) {
            limits::require(function_.constants.size() + 1, limits::kConstants, "the number of constants");
            function_.constants.emplace_back();
            useCount_.push_back(0);
        }
        const Number old = function_.constants[index].number;
        if (const auto entry = indexOf_.find({old.kind(), old.bits()});
            entry != indexOf_.end() && entry->second == index) {
            indexOf_.erase(entry);
        }
        if (constant.isNumber() && index < kFirstConstant) {
            indexOf_.erase({constant.number.kind(), constant.number.bits()});
        }
        function_.constants[index] = std::move(constant);
        remember(index);
        return index;
    }

    int anyConstant(const ConstantUse& use, Number number) {
        if (const auto entry = indexOf_.find({number.kind(), number.bits()}); entry != indexOf_.end())
            return entry->second;
        const bool free = useCount_[use.constant] == 0;
        return store(free ? use.constant : static_cast<int>(function_.constants.size()), Constant::of(number));
    }

    std::optional<int> nearConstant(const ConstantUse& use, Number number) {
        const auto entry = indexOf_.find({number.kind(), number.bits()});
        if (entry != indexOf_.end() && entry->second < kFirstConstant) return entry->second;
        if (useCount_[use.constant] == 0) return store(use.constant, Constant::of(number));
        const auto count = static_cast<int>(function_.constants.size());
        if (count < kFirstConstant) return store(count, Constant::of(number));
        const std::optional<int> place = vacateNearPlace();
        return place ? std::optional(store(*place, Constant::of(number))) : std::nullopt;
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

    void writeOperands() {
        std::vector<ConstantUse> loaded;
        for (size_t i = 0; i < uses_.size(); ++i) {
            const ConstantUse& use = uses_[i];
            const auto isFar = [](const ConstantUse& u) {
                return u.field != Field::Bx && u.constant >= kFirstConstant;
            };
            // Where C is loaded, a number in B is loaded before it, so that the literals keep their order.
            const bool precedesFar = i + 1 < uses_.size() && uses_[i + 1].pc == use.pc && isFar(uses_[i + 1]);
            if (isFar(use) || (precedesFar && function_.constants[use.constant].isNumber())) {
                loaded.push_back(use);
            } else {
                pointAt(function_, use, use.constant);
            }
        }
        if (!loaded.empty()) insertLoads(loaded);
    }

    void insertLoads(const std::vector<ConstantUse>& loaded) {
        const int scratch = function_.stackSize;
        if (scratch + 2 > kMaxRegisters) fail("a function has no free constant or register left for the new number");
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
                Instruction loadK{static_cast<uint32_t>(Op::LoadK)};
                loadK.setA(load->field == Field::B ? scratch : scratch + 1);
                loadK.setBx(load->constant);
                load->field == Field::B ? instruction.setB(loadK.a()) : instruction.setC(loadK.a());
                code.push_back(loadK);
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

void editLiterals(Chunk& chunk, const NumberEdits& edits) {
    uint32_t first = 0;
    forEachFunction(chunk.main, [&](Function& function) {
        const uint32_t end = first + static_cast<uint32_t>(numberUses(function).size());
        NumberEdits own;
        for (auto edit = edits.lower_bound(first); edit != edits.end() && edit->first < end; ++edit) {
            if (edit->second.kind() == Kind::Integer && !chunk.hasIntegers()) fail("this bytecode has no integers");
            own.emplace(edit->first - first, edit->second);
        }
        if (!own.empty()) FunctionEditor(function).apply(own);
        first = end;
    });
}

}  // namespace lupatch::lua
