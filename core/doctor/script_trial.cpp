#include "doctor/script_trial.h"

#include <cmath>

#include "base/text.h"
#include "files/payload.h"
#include "game/game.h"
#include "game/script_text.h"
#include "lua/lexer.h"

namespace lupatch {
namespace {

/// Another number that is as long to write, since an LUH script may have no room for more.
Number neighbourOf(Number number) {
    if (number.kind() == Kind::Integer) return Number::integer(number.asInteger().value() ^ 1);
    const double amount = number.asDouble();
    const double step = std::fmod(std::abs(amount), 10) < 9 ? 1 : -1;
    const double next = amount + std::copysign(1, amount) * step;
    return Number::decimal(next != amount ? next : amount / 2);
}

/// Another word of the same type. In a script of fixed size it is no longer, and so it may have to stay the same.
Datum otherWordThan(const Datum& word, bool fixedSize) {
    std::string text = word.text();
    if (word.type() == DatumType::Flag) return {word.type(), text == "true" && !fixedSize ? "false" : "true"};
    if (text.empty()) return {word.type(), fixedSize ? "" : "Q"};
    // Only a whole character is replaced, so that the text stays valid in its encoding.
    if (isWordPart(text.back())) text.back() = text.back() == 'Q' ? 'Z' : 'Q';
    return {word.type(), text};
}

/// Returns the edited script, and raises an Error unless it has the same values as before but for the edits.
Bytes editAndReadBack(const Payload& payload, const ScriptValues& before, const lua::NumberEdits& edits,
                      const Catalog& catalog) {
    Payload changed = payload;
    changed.bytes = editPayload(payload, edits);
    const auto asPlanned = [&](const Use& old, const Use& now) {
        const auto edit = edits.find(old.literal);
        return now.name == old.name && now.value == (edit == edits.end() ? old.value : edit->second);
    };
    if (!std::ranges::equal(before.uses, analysePayload(changed, catalog).uses, asPlanned))
        fail("a trial edit does not read back as planned");
    return changed.bytes;
}

/// Shows that each of the edits can be made without the others. Round n makes those whose position has bit n set,
/// which separates every two of them in few rounds.
void tryEditsApart(const Payload& payload, const ScriptValues& values, const lua::NumberEdits& edits,
                   const Catalog& catalog) {
    for (size_t bit = 1; bit <= edits.size(); bit *= 2) {
        lua::NumberEdits some;
        size_t position = 0;
        for (const auto& edit : edits) {
            ++position;
            if ((position & bit) != 0) some.insert(edit);
        }
        editAndReadBack(payload, values, some, catalog);
    }
}

/// An edit of the first amount for whose new spelling the script has room. Empty if there is none.
lua::NumberEdits editOfOneNumber(const Payload& payload, const ScriptValues& values) {
    for (const Use& use : values.uses) {
        if (use.isComputed() || Copy{.use = &use}.isProtected() || !std::isfinite(use.value.asDouble())) continue;
        const Number next = neighbourOf(use.value);
        if (!payload.fixedSize || next.text().size() <= use.text.size()) return {{use.literal, next}};
    }
    return {};
}

/// Other bytes that mean the same: another line number in bytecode, or other white space in text.
Bytes withHarmlessChange(const Payload& payload) {
    if (payload.language == Language::Bytecode) {
        lua::Chunk chunk = lua::readChunk(payload.bytes);
        chunk.main.lastLine ^= 1;
        return lua::writeChunk(chunk);
    }
    std::string text = sourceText(payload.bytes);
    if (!payload.fixedSize) return sourceBytes(text + "\n", payload.bytes);
    for (const lua::Token& token : lua::tokenize(text)) {
        // The first character of white space may be the line end that closes a comment, so that stays a line end.
        if (token.type != lua::Token::Type::Space) continue;
        const char old = text[token.at];
        text[token.at] = old == '\n' ? '\r' : '\n';
        break;
    }
    return sourceBytes(text, payload.bytes);
}

void runTrial(const Payload& payload, const Catalog& catalog, ScriptTrial& trial) {
    const ScriptValues values = analysePayload(payload, catalog);
    if (payload.language == Language::Bytecode && lua::writeChunk(lua::readChunk(payload.bytes)) != payload.bytes)
        fail("its bytecode is not written back as it was read");
    trial.rebuilt = true;
    for (const bool exact : scriptText(payload, values).exact) trial.functions.add(exact);

    for (const Use& use : values.uses) {
        if (!isScoring(use.role) || use.isComputed() || use.isMarker) continue;
        trial.numberEdits[use.literal] = neighbourOf(use.value);
        ++trial.scoringValues;
    }
    if (trial.scoringValues != 0) {
        tryEditsApart(payload, values, trial.numberEdits, catalog);
        trial.edited = editAndReadBack(payload, values, trial.numberEdits, catalog);
        return;
    }
    // Such a number may be a table's index, which decides what other values are called, so names are not compared.
    trial.numberEdits = editOfOneNumber(payload, values);
    trial.edited = trial.numberEdits.empty() ? withHarmlessChange(payload) : editPayload(payload, trial.numberEdits);
}

}  // namespace

ScriptTrial tryScript(const Payload& payload, const Catalog& catalog) {
    ScriptTrial trial;
    try {
        runTrial(payload, catalog, trial);
    } catch (const Error& error) {
        trial.fault = error.what();
    }
    return trial;
}

bool canEditWords(const Payload& payload, const std::set<uint32_t>& positions) {
    std::vector<Datum> values = valuesIn(payload);
    for (const uint32_t position : positions)
        values.at(position) = otherWordThan(values.at(position), payload.fixedSize);
    try {
        withValues(payload, values);
        return true;
    } catch (const Error&) {
        // Its message may quote the script, so it is not passed on.
        return false;
    }
}

}  // namespace lupatch
