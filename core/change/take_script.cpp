#include "change/take_script.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/authored_text.h"
#include "change/exact_code.h"
#include "change/text_changes.h"
#include "files/payload.h"
#include "lua/compare.h"
#include "lua/lexer.h"
#include "patch/patch_hashes.h"
#include "patch/patch_version.h"

namespace lupatch {
namespace {

/// Whether `made`, which has the values of `wanted`, can stand for it. The order of constants in bytecode is nobody's
/// choice, and neither are the spaces that make a script fit its record.
bool canStandFor(const Payload& made, const Payload& wanted, bool keepsBytes) {
    if (made.bytes == wanted.bytes) return true;
    if (made.language != wanted.language) return false;
    if (made.language == Language::Bytecode) return !keepsBytes && lua::sameButForNumbers(made.bytes, wanted.bytes);
    return made.fixedSize && !keepsBytes && lua::sameButForSpaces(asText(made.bytes), asText(wanted.bytes));
}

bool hasSameCode(const Payload& script, const Payload& wanted, const Origins& origins, ScriptReader& reader,
                 bool keepsBytes = false) {
    // With no value changed, other bytes can only be the author's own choice, such as debug data.
    if (keepsBytes && script.bytes != wanted.bytes && *reader.valuesOf(script) == *reader.valuesOf(wanted))
        return false;
    const std::vector<Datum> values = *reader.valuesOf(script);
    if (!keepsEveryPosition(origins, values.size()) || script.language != wanted.language) return false;
    // With no value that could account for other bytes, they are other code.
    if (values.empty() || (!values[0].isNumber() && values == *reader.valuesOf(wanted)))
        return script.bytes == wanted.bytes;
    if (wanted.language == Language::Bytecode && lua::sameButForNumbers(script.bytes, wanted.bytes)) return true;
    return canStandFor(withValuesIfTheyFit(script, *reader.valuesOf(wanted), reader), wanted, false);
}

std::vector<Place> followPlaces(const ComputedScript& present, const ScriptClaims& claims, const Payload& wanted,
                                ScriptComputer& computer) {
    const std::vector<Datum>& presentValues = present.values;
    const std::vector<Datum> values = *computer.reader.valuesOf(wanted);
    const Origins origins = computer.follow(present.payload, wanted);
    std::vector<Place> places(values.size(), kNewPlace);
    for (size_t i = 0; i < values.size(); ++i) {
        const auto origin = origins[i];
        if (!origin) continue;
        // A changed name or string is changed code, unless a layer already treats it as a value.
        const Place place = present.places[*origin];
        if (values[i].isNumber() || values[i] == presentValues[*origin] || claims.values.contains(place))
            places[i] = place;
    }
    return places;
}

/// The names of a script's values, found only if they are asked for.
class ValueNames {
public:
    ValueNames(const Payload& payload, const Catalog& catalog) : payload_(payload), catalog_(catalog) {}

    std::string of(uint32_t position) {
        if (!names_) {
            names_.emplace();
            try {
                for (const Use& use : analysePayload(payload_, catalog_).uses) names_->emplace(use.literal, use.name);
            } catch (const Error&) {
                // Another program can leave a script that we cannot analyse. Its values get a plain name.
            }
        }
        const auto found = names_->find(position);
        return found != names_->end() ? found->second : fmt::format("{}.number{}", payload_.name, position + 1);
    }

private:
    const Payload& payload_;
    const Catalog& catalog_;
    std::optional<std::map<uint32_t, std::string>> names_;
};

/// Drops the changes to values that the edit has removed from the script.
void dropRemovedValues(std::span<Layer> layers, const ScriptKey& key, const std::vector<Place>& before,
                       const std::vector<Place>& after) {
    std::set<Place> removed(before.begin(), before.end());
    for (const Place& place : after) removed.erase(place);
    for (Layer& layer : layers) {
        for (const ValueKey& value : layer.changes.valuesOf(key)) {
            if (removed.contains(value.place)) layer.changes.values.erase(value);
        }
    }
}

size_t countRemovals(std::string_view patch) {
    return static_cast<size_t>(
        std::ranges::count_if(splitLines(patch), [](std::string_view line) { return line.starts_with('-'); }));
}

/// The patch from `below` to `after` in the words of `text`, if that does all that `plainPatch` does and no more.
std::string patchInWordsOf(const std::string& text, std::string plainPatch, const PlacedScript& below,
                           const Payload& after, ScriptComputer& computer) {
    const std::optional<std::string> from =
        computer.textOf(withValuesIfTheyFit(below.payload, below.written, computer.reader));
    const std::optional<std::string> to =
        updatedText(text, after, computer.textOf(after).value_or(""), computer.reader);
    if (!from || !to) return plainPatch;
    std::string written = patch::restoreHashCalls(patch::makePatch(*from, *to));
    if (written == plainPatch || !isUtf8(written) || countRemovals(written) > countRemovals(plainPatch))
        return plainPatch;
    const std::optional<PlacedScript> one = computer.tryOne(below, {.patch = written}).script;
    const std::optional<PlacedScript> other = computer.tryOne(below, {.patch = plainPatch}).script;
    const bool isAlike = one && other && hasSameMeaning(one->payload, other->payload) &&
                         positionsIn(below.places, one->places) == positionsIn(below.places, other->places);
    return isAlike ? written : plainPatch;
}

/// The wanted script in its author's words. A change that brings none goes on from the text that the script has.
std::optional<std::string> textToKeep(const ScriptClaims& claims, const Payload& original, const Payload& present,
                                      const WantedScript& wanted, ScriptComputer& computer) {
    const bool isSource = wanted.payload.language == Language::LuaSource;
    // Another program's source has comments of its own.
    if (isSource && wanted.keepsBytes) return std::nullopt;
    const auto hasText = [](const Claim<CodeChange>& claim) { return claim.change->text.has_value(); };
    std::optional<std::string> text = wanted.text;
    if (!text && std::ranges::any_of(claims.code, hasText))
        text = authoredText(
            AuthoredCode::of(claims.code, computer.blobReader()), [&] { return original; }, present, computer.reader);
    if (!text && !isSource) return std::nullopt;
    const std::optional<std::string> plain = computer.textOf(wanted.payload);
    return text && plain ? updatedText(*text, wanted.payload, *plain, computer.reader) : plain;
}

/// The text is stored only if it says more than the script does without it. A change of no statement may hold it.
void keepText(const std::string& text, const Stack& stack, ChangeSet& changes, const ScriptKey& key,
              const Payload& original, const Payload& script, ScriptComputer& computer) {
    CodeChange& change = changes.code.try_emplace(key, CodeChange{script.name, ""}).first->second;
    change.text.reset();
    change.modsComments.clear();
    const bool hasCode = change.patch != "" || change.exact;
    const AuthoredCode code = AuthoredCode::of(codeClaimsOn(stack, key).code, computer.blobReader());
    const auto hasText = [](const AuthoredCode::Piece& piece) { return piece.change.text.has_value(); };
    // A patch is made anew whenever its layer changes, so what only the patch has does not count.
    std::optional<std::string> without;
    if (std::ranges::any_of(code.pieces, hasText) || !hasCode)
        without = authoredText(
            code, [&] { return original; }, script, computer.reader);
    // Exact bytes last only as long as the script below them does.
    const bool isPlain = hasSameWords(text, computer.textOf(script).value_or("")) &&
                         !(change.exact && script.language == Language::LuaSource);
    if (without ? !hasSameWords(text, *without) || (hasCode && !isPlain) : !isPlain) {
        change.text = Blob::of(toBytes(text));
        change.modsComments = code.commentsOfModsIn(text);
    } else if (!hasCode) {
        changes.code.erase(key);
    }
}

}  // namespace

bool differsOnlyInValues(const Payload& before, const Payload& after, ScriptComputer& computer) {
    return hasSameCode(before, after, computer.follow(before, after), computer.reader);
}

bool hasSameMeaning(const Payload& one, const Payload& other) {
    if (one.bytes == other.bytes) return true;
    const auto numbersIn = [](const Payload& script) {
        std::vector<Datum> values = valuesIn(script);
        std::erase_if(values, [](const Datum& value) { return !value.isNumber(); });
        return values;
    };
    if (one.language != other.language || numbersIn(one) != numbersIn(other)) return false;
    if (one.language == Language::JsonRules) return true;
    try {
        return lua::sameButForNumbers(asBytes(sourceText(one.bytes)), asBytes(sourceText(other.bytes)));
    } catch (const Error&) {
        return false;
    }
}

size_t statementsBetween(const Payload& one, const Payload& other, ScriptComputer& computer) {
    const std::string patch = computer.makePatch(one, other).value_or("");
    return static_cast<size_t>(std::ranges::count_if(
        splitLines(patch), [](std::string_view line) { return line.starts_with('+') || line.starts_with('-'); }));
}

Origins positionsIn(const std::vector<Place>& earlier, const std::vector<Place>& places) {
    std::map<Place, uint32_t> positionOf;
    for (uint32_t i = 0; i < earlier.size(); ++i) positionOf.emplace_hint(positionOf.end(), earlier[i], i);
    Origins origins;
    for (const Place& place : places) {
        const auto found = positionOf.find(place);
        origins.push_back(found == positionOf.end() ? std::nullopt : std::optional(found->second));
    }
    return origins;
}

std::optional<CodeChange> codeChangeBetween(const PlacedScript& below, const Payload& wanted, const Origins& origins,
                                            bool keepsBytes, ScriptComputer& computer,
                                            const std::optional<std::string>& text) {
    if (hasSameCode(below.payload, wanted, origins, computer.reader, keepsBytes)) return std::nullopt;
    // The patch is made with the old values in place, so that it holds no statement whose only change is a value.
    const std::vector<Datum> values = *computer.reader.valuesOf(wanted);
    std::vector<Datum> written = values;
    for (size_t i = 0; i < written.size(); ++i) {
        if (const auto origin = origins[i]) written[i] = below.written[*origin];
    }
    const Payload withOldValues = withValuesIfTheyFit(wanted, written, computer.reader);
    CodeChange change{
        wanted.name,
        computer.makePatch(withValuesIfTheyFit(below.payload, below.written, computer.reader), withOldValues)};
    if (text && change.patch && !change.patch->empty() && text != computer.textOf(wanted))
        change.patch = patchInWordsOf(*text, *change.patch, below, withOldValues, computer);
    bool fits = false;
    try {
        const PlacedScript patched = computer.applyOne(below, change);
        fits = true;
        const Payload made = withBytes(wanted, withValues(patched.payload, values));
        if (wanted.language == Language::Bytecode && !canStandFor(made, wanted, false)) change.patch.reset();
        if (change.patch && canStandFor(made, wanted, keepsBytes)) {
            if (positionsIn(below.places, patched.places) == origins) return change;
            // Only the newest version tells a statement from the copies that the patch puts beside it.
            CodeChange newest{change.name, patch::inNewestVersion(*change.patch)};
            if (positionsIn(below.places, computer.applyOne(below, newest).places) == origins) return newest;
        }
    } catch (const Error&) {
        // In a record of fixed size, the patch may only lack the room that the author made by cutting comments. And
        // source counts the names of locals among its values, while a patch leaves them as the script has them.
        if (!wanted.fixedSize && !(fits && wanted.language == Language::LuaSource)) change.patch.reset();
    }
    change.exact = {digestOf(below.payload.bytes), Blob::of(exactRecipe(below.payload, {wanted, origins}))};
    return change;
}

ComputedScript takeScript(Stack& stack, LayerKind kind, const ScriptKey& key, const Payload& original,
                          const WantedScript& wanted, ScriptComputer& computer, const Catalog& catalog) {
    if (original.language == Language::Text) return takeText(stack, kind, key, original, wanted);
    const std::span<Layer> thisAndAbove = std::span(stack.layers).subspan(stack.positionOf(kind));
    ChangeSet& changes = thisAndAbove.front().changes;
    ScriptClaims claims = claimsOn(stack, key);
    const ComputedScript present = computer.compute(original, claims);
    const std::vector<Place> places =
        wanted.places ? *wanted.places : followPlaces(present, claims, wanted.payload, computer);

    const bool changesCode = !hasSameCode(present.payload, wanted.payload, positionsIn(present.places, places),
                                          computer.reader, wanted.keepsBytes);
    const std::optional<std::string> text =
        changesCode || wanted.text ? textToKeep(claims, original, present.payload, wanted, computer) : std::nullopt;
    if (changesCode) {
        std::vector<RowNote> rows;
        for (Layer& layer : thisAndAbove) {
            if (auto earlier = layer.changes.code.extract(key))
                std::ranges::move(earlier.mapped().rows, std::back_inserter(rows));
        }
        rows.insert(rows.end(), wanted.rows.begin(), wanted.rows.end());
        const ComputedScript below = computer.applyCode(original, claimsOn(stack, key).code);
        std::optional<CodeChange> code = codeChangeBetween(below, wanted.payload, positionsIn(below.places, places),
                                                           wanted.keepsBytes, computer, text);
        if (code) {
            code->takenFrom = wanted.takenFrom;
            code->rows = std::move(rows);
            CodeChange& taken = changes.code[key] = std::move(*code);
            // Whoever repeats a mod's line or definition with that in sight means it, though merging would not keep
            // both.
            if (!taken.exact && computer.applyCode(original, claimsOn(stack, key).code).payload.bytes !=
                                    computer.applyOne(below, taken).payload.bytes) {
                const ExactScript exact{wanted.payload, positionsIn(below.places, places)};
                taken.exact = {digestOf(below.payload.bytes), Blob::of(exactRecipe(below.payload, exact))};
            }
        }
    }

    if (text) keepText(*text, stack, changes, key, original, wanted.payload, computer);

    claims = claimsOn(stack, key);
    const ComputedScript coded = computer.applyCode(original, claims.code);
    const std::vector<Datum> values = *computer.reader.valuesOf(wanted.payload);
    if (coded.places.size() != values.size()) fail("the script cannot be made again from its changes");
    std::vector<uint32_t> differing;
    for (uint32_t i = 0; i < values.size(); ++i) {
        const auto found = claims.values.find(coded.places[i]);
        const Datum made =
            found == claims.values.end() ? coded.written[i] : valueUnder(found->second, coded.written[i]);
        if (made != values[i]) differing.push_back(i);
    }
    ValueNames names(wanted.payload, catalog);
    for (const uint32_t position : differing) {
        const ValueKey value{key, coded.places[position]};
        for (Layer& layer : thisAndAbove) layer.changes.values.erase(value);
        const bool isContested = std::ranges::any_of(stack.layers, [&](const Layer& layer) {
            return layer.info.enabled && layer.changes.values.contains(value);
        });
        if (isContested || values[position] != coded.written[position])
            changes.values[value] = {
                .name = names.of(position), .value = values[position], .takenFrom = wanted.takenFrom};
    }
    dropRemovedValues(thisAndAbove, key, present.places, coded.places);
    return computer.compute(original, claimsOn(stack, key));
}

}  // namespace lupatch
