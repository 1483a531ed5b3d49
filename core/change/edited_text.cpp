#include "change/edited_text.h"

namespace lupatch {

decompiler::Decompiled withEdits(decompiler::Decompiled text, const ScriptCopy& copy, const Edits& edits) {
    std::map<size_t, std::pair<uint32_t, std::string>> byPlace;
    for (const Use& use : copy.script->values->uses) {
        const Copy one{copy.file, copy.script, &use};
        if (!edits.has(one) || use.literal >= text.literals.size() || text.literals[use.literal].size == 0) continue;
        const decompiler::Span span = text.literals[use.literal];
        const Change change{one, edits.valueOf(one)};
        const bool needsBrackets = change.value.number().isNegative() &&
                                   (text.text.substr(span.at + span.size, 2).find('^') != std::string::npos ||
                                    (span.at > 0 && text.text[span.at - 1] == '-'));
        byPlace[span.at] = {use.literal, needsBrackets ? "(" + change.text() + ")" : change.text()};
    }
    std::string edited;
    size_t done = 0;
    std::map<size_t, size_t> growthAfter = {{0, 0}};
    for (const auto& [at, replacement] : byPlace) {
        decompiler::Span& span = text.literals[replacement.first];
        edited.append(text.text, done, at - done).append(replacement.second);
        done = at + span.size;
        span.size = replacement.second.size();
        growthAfter[done] = edited.size() - done;
    }
    for (decompiler::Span& span : text.literals) span.at += std::prev(growthAfter.upper_bound(span.at))->second;
    text.text = edited.append(text.text, done);
    return text;
}

}  // namespace lupatch
