#include "game/shared_values.h"

#include <mutex>

#include "lua/analysis/packing.h"

namespace lupatch {
namespace {

/// The packed form is the number of uses, and then one block for each of these.
enum PartOfValues : uint8_t {
    kOutlinePart,
    kLeadingPart,
    kRestPart,
    kWordsPart,
    kRecordsPart,
    kMentionsPart,
    kPartCount
};

size_t countLeadingUses(const std::vector<Use>& uses) {
    size_t count = uses.size();
    while (count > 0 && !isScoring(uses[count - 1].role)) --count;
    return count;
}

/// The code around a number is most of its packed size, and is often the same as for the number before it.
constexpr std::array<std::string Use::*, 3> kSurroundings = {&Use::function, &Use::call, &Use::condition};

/// A number in front has a bit for each of the surroundings that is left out, as being that of the previous use.
void packUse(const Use& whole, const Use* previous, Packer& out) {
    Use use = whole;
    uint64_t repeated = 0;
    for (size_t i = 0; previous && i < kSurroundings.size(); ++i) {
        if (use.*kSurroundings[i] != previous->*kSurroundings[i]) continue;
        repeated |= uint64_t{1} << i;
        (use.*kSurroundings[i]).clear();
    }
    out.number(repeated);
    out.field(use);
}

void unpackUse(Unpacker& in, std::vector<Use>& uses) {
    const uint64_t repeated = in.number();
    in.field(uses.emplace_back());
    for (size_t i = 0; uses.size() > 1 && i < kSurroundings.size(); ++i) {
        if ((repeated >> i & 1) != 0) uses.back().*kSurroundings[i] = uses[uses.size() - 2].*kSurroundings[i];
    }
}

void transferOutline(auto& codec, auto& outline) {
    transfer(codec, outline.mayHaveCatalogRows, outline.otherNames, outline.linkedNames, outline.heldHashes);
}

}  // namespace

struct SharedValues::State {
    /// Runs `read` on that part, the first time that the part is asked for.
    template <class Read>
    void unpack(PartOfValues part, const Read& read) {
        if (!owner) return;
        std::call_once(unpacked[part], [&] {
            Unpacker in{{parts[part], "the index"}};
            read(in);
        });
    }

    void appendUses(Unpacker& in) {
        // With room for all from the start, the leading uses stay where they are when the rest follows.
        values.uses.reserve(useCount);
        while (in.reader.remaining() > 0) unpackUse(in, values.uses);
    }

    /// Null for values that were never packed.
    std::shared_ptr<const Bytes> owner;
    ByteView packed;
    std::array<ByteView, kPartCount> parts;
    std::array<std::once_flag, kPartCount> unpacked;
    std::function<void(std::span<Use>)> finish;

    size_t useCount = 0;
    ScriptValues values;
    std::span<const Use> leading;
    ScriptOutline outline;
};

SharedValues::SharedValues() {
    static const auto kEmpty = std::make_shared<State>();
    state_ = kEmpty;
}

SharedValues::SharedValues(ScriptValues values) : state_(std::make_shared<State>()) {
    state_->outline = outlineOf(values);
    state_->useCount = values.uses.size();
    state_->values = std::move(values);
    state_->leading = std::span(state_->values.uses).first(countLeadingUses(state_->values.uses));
}

SharedValues::SharedValues(std::shared_ptr<const Bytes> owner, ByteView packed) : state_(std::make_shared<State>()) {
    Unpacker in{{packed, "the index"}};
    state_->useCount = in.count();
    for (ByteView& part : state_->parts) part = in.block();
    state_->packed = packed;
    state_->values.packedRecords = std::make_shared<const PackedRecords>(owner, state_->parts[kRecordsPart]);
    state_->values.packedMentions = std::make_shared<const PackedMentions>(owner, state_->parts[kMentionsPart]);
    state_->owner = std::move(owner);
}

Bytes SharedValues::pack(const ScriptValues& values, const ScriptOutline& outline) {
    std::array<Packer, kPartCount> parts;
    transferOutline(parts[kOutlinePart], outline);
    const size_t leading = countLeadingUses(values.uses);
    for (size_t i = 0; i < values.uses.size(); ++i)
        packUse(values.uses[i], i == 0 ? nullptr : &values.uses[i - 1], parts[i < leading ? kLeadingPart : kRestPart]);
    parts[kWordsPart].field(values.words);
    parts[kRecordsPart].field(values.records());
    parts[kMentionsPart].field(values.packedMentions->unpacked());
    Packer out;
    out.number(values.uses.size());
    for (const Packer& part : parts) out.block(part.bytes);
    out.bytes.shrink_to_fit();
    return std::move(out.bytes);
}

ByteView SharedValues::packed() const {
    return state_->packed;
}

SharedValues SharedValues::finishedBy(std::function<void(std::span<Use>)> finish) const {
    SharedValues again(state_->owner, state_->packed);
    again.state_->finish = std::move(finish);
    return again;
}

const ScriptValues& SharedValues::operator*() const {
    leadingUses();
    words();
    state_->unpack(kRestPart, [&](Unpacker& in) {
        state_->appendUses(in);
        if (state_->finish) state_->finish(state_->values.uses);
    });
    return state_->values;
}

std::span<const Use> SharedValues::leadingUses() const {
    if (state_->owner && state_->parts[kLeadingPart].empty()) return {};
    state_->unpack(kLeadingPart, [&](Unpacker& in) {
        state_->appendUses(in);
        state_->leading = state_->values.uses;
    });
    return state_->leading;
}

size_t SharedValues::useCount() const {
    return state_->useCount;
}

const std::vector<std::string>& SharedValues::words() const {
    state_->unpack(kWordsPart, [&](Unpacker& in) { in.field(state_->values.words); });
    return state_->values.words;
}

const ScriptRecords& SharedValues::records() const {
    return state_->values.records();
}

const std::vector<Mention>& SharedValues::mentions() const {
    return state_->values.packedMentions->unpacked();
}

const ScriptOutline& SharedValues::outline() const {
    state_->unpack(kOutlinePart, [&](Unpacker& in) { transferOutline(in, state_->outline); });
    return state_->outline;
}

}  // namespace lupatch
