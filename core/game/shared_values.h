// The analysis of one script, which its identical copies share. It comes from the index in packed form, and each part
// is unpacked when it is first asked for: most commands need a few scoring values, of a game's tens of thousands.
#pragma once

#include <functional>
#include <memory>

#include "game/script_outline.h"

namespace lupatch {

/// A handle, which is cheap to copy. What it gives never changes or moves, and any thread may ask.
class SharedValues {
public:
    /// Those of a script with no values.
    SharedValues();
    explicit SharedValues(ScriptValues values);
    /// `packed` is a result of `pack`, and lies in `owner`.
    SharedValues(std::shared_ptr<const Bytes> owner, ByteView packed);

    static Bytes pack(const ScriptValues& values, const ScriptOutline& outline);
    /// Empty unless it was made from packed bytes.
    ByteView packed() const;
    /// The same packed values once more, with `finish` run on their uses as soon as all of those are unpacked. It must
    /// leave the scoring uses alone.
    SharedValues finishedBy(std::function<void(std::span<Use>)> finish) const;

    /// These two unpack every use.
    const ScriptValues& operator*() const;
    const ScriptValues* operator->() const { return &**this; }

    /// The start of `uses`, which has all the scoring ones.
    std::span<const Use> leadingUses() const;
    size_t useCount() const;
    const std::vector<std::string>& words() const;
    const ScriptRecords& records() const;
    const std::vector<Mention>& mentions() const;
    const ScriptOutline& outline() const;

    /// The same for all handles that share one analysis.
    const void* identity() const { return state_.get(); }

private:
    struct State;

    std::shared_ptr<State> state_;
};

}  // namespace lupatch
