// Values are merged first, so that the three texts then differ only in code and in the author's own values. What the
// script has gained and what the author has done then become two layers over their common text, and merge as two mods
// do.
#include "change/merge_edit.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/take_script.h"
#include "files/payload.h"
#include "lua/lexer.h"
#include "patch/line_diff.h"

namespace lupatch {
namespace {

/// The positions in `present` of the values that come from `earlier` and, with `onlyUnchanged`, are as it has them.
std::set<uint32_t> valuesFrom(const Payload& earlier, const Payload& present, bool onlyUnchanged,
                              ScriptReader& reader) {
    const std::vector<Datum> earlierValues = *reader.valuesOf(earlier);
    const std::vector<Datum> presentValues = *reader.valuesOf(present);
    const Origins origins = followValues(earlier, present, reader);
    std::set<uint32_t> positions;
    for (uint32_t i = 0; i < origins.size(); ++i) {
        const auto origin = origins[i];
        if (origin && (!onlyUnchanged || earlierValues[*origin] == presentValues[i])) positions.insert(i);
    }
    return positions;
}

/// The numbers that were shipped from the same file are the author's own, who may take them back.
MergedScript withLaterValues(const OutsideVersions& versions, ScriptReader& reader) {
    const auto& [written, edited, shipped, present] = versions;
    if (!shipped) return keepLaterValues(written, edited, present, reader);
    MergedScript merged =
        keepLaterValues(written, edited, present, reader, valuesFrom(*shipped, present, true, reader));
    // What the file has added is not in the written text, and may have been set since as well.
    MergedScript added =
        keepLaterValues(*shipped, merged.payload, present, reader, valuesFrom(written, present, false, reader));
    added.kept.insert(added.kept.end(), merged.kept.begin(), merged.kept.end());
    return added;
}

/// The text that both sides started from, with the present values. That is the last shipped one, unless it was undone.
Payload commonText(const OutsideVersions& versions, ScriptComputer& computer) {
    const Payload& present = versions.present;
    Payload written = keepLaterValues(versions.written, versions.written, present, computer.reader).payload;
    if (!versions.shipped) return written;
    Payload shipped = keepLaterValues(*versions.shipped, *versions.shipped, present, computer.reader).payload;
    const bool isUndone = statementsBetween(written, present, computer) < statementsBetween(shipped, present, computer);
    return isUndone ? std::move(written) : std::move(shipped);
}

/// Raises an Error if the two overlap.
Payload mergeStatements(const Payload& common, const Payload& edited, const Payload& present, ScriptComputer& computer,
                        const Catalog& catalog) {
    const ScriptKey key;
    Stack later;
    takeScript(later, LayerKind::Own, key, common, {withBytes(common, present.bytes)}, computer, catalog);
    Stack both;
    takeScript(both, LayerKind::Own, key, common, {edited}, computer, catalog);
    both.addMod({{.name = "the game as it is now"}, later.own()});
    const ComputedScript merged = computer.compute(common, claimsOn(both, key));
    if (!merged.leftOut.empty()) fail("{}", merged.leftOut[0].explanation());

    const std::set<Place> places(merged.places.begin(), merged.places.end());
    for (const auto& [value, change] : both.own().values) {
        if (!places.contains(value.place)) fail("it changes {}, which the script no longer has", change.name);
    }
    return merged.payload;
}

std::set<std::string_view> commentsIn(const Payload& source) {
    std::set<std::string_view> comments;
    for (const lua::Token& token : lua::tokenize(asText(source.bytes))) {
        if (token.type == lua::Token::Type::Comment) comments.insert(token.text);
    }
    return comments;
}

/// A merge by lines keeps comments and layout too. It can put a line in the wrong place, so it is only taken where it
/// gives the same statements.
void keepLayout(const Payload& common, const Payload& edited, const Payload& present, MergedEdit& merged) {
    if (const std::optional<std::string> text =
            patch::mergeLines(asText(common.bytes), asText(edited.bytes), asText(present.bytes))) {
        Payload byLines = withBytes(edited, toBytes(*text));
        if (hasSameMeaning(byLines, merged.script)) merged.script = std::move(byLines);
    }
    const std::set<std::string_view> known = commentsIn(common);
    const std::set<std::string_view> kept = commentsIn(merged.script);
    const auto lost = std::ranges::count_if(commentsIn(edited), [&](std::string_view comment) {
        return !known.contains(comment) && !kept.contains(comment);
    });
    if (lost != 0)
        merged.notes.push_back(counted(lost, "new comment stays", "new comments stay") +
                               " only in this file, as the lines there have changed");
}

}  // namespace

MergedEdit mergeEdit(const OutsideVersions& versions, LaterCode laterCode, ScriptComputer& computer,
                     const Catalog& catalog) {
    const Payload& present = versions.present;
    const MergedScript edited = withLaterValues(versions, computer.reader);
    MergedEdit merged{edited.payload};
    if (!edited.kept.empty()) {
        merged.notes.push_back(fmt::format("kept {} set since this file was written",
                                           counted(edited.kept.size(), "value that was", "values that were")));
    }
    const bool isAsWritten = !versions.shipped && versions.written.bytes == present.bytes;
    if (laterCode == LaterCode::Replaced || isAsWritten || !*computer.reader.codeOf(present)) return merged;

    const Payload common = commonText(versions, computer);
    if (!hasSameMeaning(common, present)) {
        try {
            merged.script = mergeStatements(common, edited.payload, present, computer, catalog);
            merged.notes.emplace_back("kept the changes to the script's code since this file was written");
        } catch (const Error& error) {
            if (laterCode == LaterCode::Kept) {
                failWith(
                    Remedy::Force,
                    "the script has changed since this file was written, in the same place as the file: {}\nWrite the "
                    "script out again and repeat the edit. Going ahead replaces all of its code with the file's",
                    error.what());
            }
            merged.notes.emplace_back("replaced the changes to the script's code since this file was written");
            return merged;
        }
    }
    if (present.language == Language::LuaSource) keepLayout(common, edited.payload, present, merged);
    return merged;
}

}  // namespace lupatch
