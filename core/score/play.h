// A play is what a player does, as text. docs/scoring.md describes it.
#pragma once

#include <functional>
#include <vector>

#include "platform/paths.h"

namespace lupatch::score {

struct PlayStep {
    enum class Type : uint8_t { Event, Wait, Reset };

    Type type = Type::Event;
    std::string event;
    uint64_t count = 1;
    double seconds = 0;

    std::string text() const;
    bool operator==(const PlayStep&) const = default;
};

using Play = std::vector<PlayStep>;
using TakeStep = std::function<void(const PlayStep&)>;

/// One line of a play file, or the words of a command line.
Play parsePlayLine(std::string_view line);

/// A step at a time, so a play of any length fits in memory. Errors, those of `take` too, name the file and line.
void readPlay(const fs::path& path, const TakeStep& take);

std::string playText(const Play& play);

}  // namespace lupatch::score
