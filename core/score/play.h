// A play is what a player does, as text. docs/scoring.md describes it.
#pragma once

#include <functional>
#include <vector>

#include "platform/paths.h"

namespace lupatch::score {

struct PlayStep {
    enum class Type : uint8_t { Event, Wait, Reset, Seen };

    Type type = Type::Event;
    std::string event;
    uint64_t count = 1;
    double seconds = 0;
    /// For `Seen`, the total that the real game showed.
    double total = 0;

    /// Each repeat is a step, and a seen total is none.
    uint64_t stepCount() const { return type == Type::Seen ? 0 : count; }
    std::string text() const;
    bool operator==(const PlayStep&) const = default;
};

using Play = std::vector<PlayStep>;
using TakeStep = std::function<void(const PlayStep&)>;
/// A play that hands over its steps one at a time. It can be called only once, as it may read standard input.
using ForEachStep = std::function<void(const TakeStep&)>;

/// One line of a play file, or the words of a command line.
Play parsePlayLine(std::string_view line);

/// A step at a time, so a play of any length fits in memory. Errors, those of `take` too, name the file and line.
void readPlay(const fs::path& path, const TakeStep& take);

std::string playText(const Play& play);

}  // namespace lupatch::score
