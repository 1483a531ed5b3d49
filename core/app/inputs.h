// What typing or pasting into cells comes to, cell by cell, before anything is changed.
#pragma once

#include "app/session.h"

namespace lupatch {

struct Input {
    Cell cell;
    /// As `set` takes it. For a number, `+50%`, `-10%`, `*2` and `/2` are short for arithmetic on `old`, rounded if the
    /// number is whole. Game text is taken letter for letter, unless it is the word `original`.
    std::string text;
    /// True if a string is exactly the text, with any quotes and blanks, as it is when it was pasted.
    bool isExact = false;
};

struct InputOptions {
    /// For one value that goes to many cells. Cells of other types are skipped, and so are hashes and identifiers.
    std::optional<DatumType> meantFor;
    bool retypes = false;
    /// Whether a fraction for a whole number is rounded, and not refused.
    bool rounds = false;
};

struct InputOutcome {
    enum class Result : uint8_t { Changed, Same, Skipped, Refused };

    Result result = Result::Same;
    /// Why it was skipped or refused.
    std::string why;
    Remedy remedy = Remedy::None;
};

struct Trial {
    /// The session's edits, with each input that is not skipped or refused.
    Edits edits;
    /// The inputs that write a blank or inherited cell, or take one out. They change code, so they are not tried.
    std::vector<Assignment> fills;
    /// One for each input.
    std::vector<InputOutcome> outcomes;
    /// What the user should know.
    std::vector<std::string> notes;

    std::optional<size_t> firstRefused() const;
    /// Such as "11 changed. 15 skipped: inherited from the row above."
    std::string summary() const;
};

/// Only ticked copies are set. A cell that cannot take a value is skipped among several, and refused if it is alone.
Trial tryInputs(const Session& session, const std::vector<Input>& inputs, const InputOptions& options = {});

/// Makes it one step of undo. Returns what the user should know.
std::vector<std::string> commitTrial(Session& session, const Trial& trial);

}  // namespace lupatch
