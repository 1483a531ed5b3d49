#include "lua/analysis/find_values.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "lua/analysis/catalog_match.h"
#include "lua/analysis/naming.h"
#include "lua/compiler.h"
#include "lua/tables/find_records.h"
#include "lua/words.h"

namespace lupatch {
namespace {

using analysis::Flow;

/// A longer string is prose rather than a name that might be hashed.
constexpr size_t kLongestWord = 64;

uint64_t stepsFor(const lua::Chunk& chunk) {
    uint64_t instructions = 0;
    lua::forEachFunction(chunk.main, [&](const lua::Function& function) { instructions += function.code.size(); });
    return limits::kAnalysisSteps + instructions * limits::kAnalysisStepsPerInstruction;
}

/// The name of a number that the catalog does not name: its script, its function, and what it is used as.
std::string genericName(std::string_view script, const Flow& flow, const analysis::Literal& literal,
                        std::string_view function) {
    std::string name = analysis::namePart(script) + ".";
    // A method's own name says enough; its class would make every name in the script longer.
    // A function with no name is called `fn2` or the like, which says too little without the function around it.
    if (!function.empty()) {
        const bool isAnonymous = isDigit(function.back()) && function.find(".fn") != std::string_view::npos;
        const std::vector<std::string_view> parts = split(function, '.');
        for (const std::string_view part : std::span(parts).last(isAnonymous ? 2 : 1))
            name += analysis::namePart(part) + ".";
    }
    return name + analysis::roleOf(flow, literal.node);
}

/// Returns the scoring values in the order of the text, and then each other literal once.
std::vector<Use> nameLiterals(const Flow& flow, uint64_t steps, std::string_view script, const Catalog& catalog) {
    std::vector<Use> uses;
    std::vector<bool> isScoringLiteral(flow.literals.size());
    std::map<uint32_t, Use> settings;
    for (Use& use : analysis::matchCatalog(flow, steps, catalog, script)) {
        if (!isScoring(use.role)) {
            settings.try_emplace(use.literal, std::move(use));
            continue;
        }
        if (!use.isComputed()) isScoringLiteral[use.literal] = true;
        uses.push_back(std::move(use));
    }
    for (uint32_t i = 0; i < flow.literals.size(); ++i) {
        if (isScoringLiteral[i]) continue;
        const auto known = settings.find(i);
        uses.push_back(known != settings.end() ? std::move(known->second) : analysis::plainUse(flow, flow.literals[i]));
    }
    for (Use& use : uses) {
        if (!use.name.empty()) continue;
        use.name = use.isComputed() ? analysis::namePart(script) + ".computed"
                                    : genericName(script, flow, flow.literals[use.literal], use.function);
    }
    return uses;
}

std::vector<std::string> wordsOf(const lua::Chunk& chunk, const Flow& flow) {
    std::set<std::string> words;
    const auto add = [&](const std::string& text) {
        if (!text.empty() && text.size() <= kLongestWord && printable(text) == text) words.insert(text);
    };
    lua::forEachFunction(chunk.main, [&](const lua::Function& function) {
        for (const lua::Constant& constant : function.constants) add(constant.string);
    });
    for (const analysis::Literal& literal : flow.literals) add(literal.hashName);
    return {words.begin(), words.end()};
}

/// Where a script's numbers and words stand among its values.
struct ValueOrder {
    /// For each of the flow's literals. Negative for one that the compiler made up.
    std::vector<int> numberPositions;
    size_t numberCount = 0;
    lua::WordPositions wordPositions;
    std::vector<Datum> words;
};

std::shared_ptr<const PackedRecords> recordsOf(const Flow& flow, const ValueOrder& order) {
    using Type = analysis::Node::Type;
    std::vector<uint32_t> positions;
    for (const analysis::Node& node : flow.nodes) {
        std::optional<uint32_t> position;
        if (node.type == Type::Literal && order.numberPositions[node.index] >= 0) {
            position = order.numberPositions[node.index];
        } else if (node.type == Type::String || node.type == Type::Global ||
                   (node.type == Type::Keyword && node.text != "nil")) {
            position = order.wordPositions.of(node.function, node.pc, node.field);
        }
        positions.push_back(position.value_or(Use::kComputed));
    }
    ScriptRecords found = tables::findRecords(flow, positions);
    std::set<uint32_t> inRecords;
    for (const Record& record : found.records) {
        for (const RowKey& key : record.keys) inRecords.insert(key.literal);
        for (const RecordField& field : record.fields) inRecords.insert(field.literal);
    }
    for (const uint32_t position : inRecords) {
        if (position < order.numberCount || position == Use::kComputed) continue;
        const Datum& word = order.words.at(position - order.numberCount);
        found.wordUses.push_back({.literal = position, .type = word.type(), .text = word.text()});
    }
    return std::make_shared<const PackedRecords>(std::move(found));
}

std::shared_ptr<const PackedMentions> packedMentionsOf(const Flow& flow, const lua::Chunk& chunk) {
    std::vector<Mention> mentions;
    for (MentionAtLine& found : findMentions(flow, chunk)) mentions.push_back(std::move(found.mention));
    return std::make_shared<const PackedMentions>(std::move(mentions));
}

ScriptValues findInBytecode(const lua::Chunk& chunk, std::string_view script, const Catalog& catalog) {
    const uint64_t steps = stepsFor(chunk);
    const Flow flow = analysis::traceFlow(chunk, steps);
    ValueOrder order{std::vector<int>(flow.literals.size()), flow.literals.size(), lua::WordPositions(chunk),
                     lua::wordsOf(chunk)};
    std::iota(order.numberPositions.begin(), order.numberPositions.end(), 0);
    return {nameLiterals(flow, steps, script, catalog), wordsOf(chunk, flow), recordsOf(flow, order),
            packedMentionsOf(flow, chunk)};
}

/// The tokenizer says which literals exist, and the compiled text says what they are for.
ScriptValues findInSource(std::string_view source, std::string_view script, const Catalog& catalog) {
    lua::checkSyntax(source);
    const std::vector<lua::SourceLiteral> literals = lua::findLiterals(source);
    const lua::TracedChunk traced = lua::compileTraced(source, literals);
    const uint64_t steps = stepsFor(traced.chunk);
    Flow flow = analysis::traceFlow(traced.chunk, steps);
    for (size_t i = 0; i < flow.literals.size(); ++i) {
        if (traced.origins[i] >= 0) flow.literals[i].hashName = literals[traced.origins[i]].hashName;
    }

    // The stages number the literals of the bytecode. From here on they are numbered as in the text.
    std::vector<Use> uses;
    std::vector<bool> listed(literals.size());
    for (Use& use : nameLiterals(flow, steps, script, catalog)) {
        if (!use.isComputed()) {
            const int origin = traced.origins[use.literal];
            if (origin < 0 || (listed[origin] && !isScoring(use.role))) continue;
            use.literal = static_cast<uint32_t>(origin);
            listed[origin] = true;
        }
        uses.push_back(std::move(use));
    }
    // The compiler drops some literals, such as the 1 of `while 1 do`. They can still be edited.
    for (uint32_t i = 0; i < literals.size(); ++i) {
        if (listed[i]) continue;
        uses.push_back({.name = fmt::format("{}.number{}", analysis::namePart(script), i + 1),
                        .literal = i,
                        .value = literals[i].value});
    }
    for (Use& use : uses) {
        if (use.isComputed()) continue;
        use.text = literals[use.literal].spelling(source);
        use.line = literals[use.literal].line;
    }
    // Scoring values keep their order in front, and the others follow in the order of the text.
    std::ranges::stable_sort(uses, {},
                             [](const Use& use) { return isScoring(use.role) ? 0 : uint64_t{use.literal} + 1; });
    ValueOrder order{traced.origins, literals.size(), lua::WordPositions(source), {}};
    for (const lua::Token& token : lua::findWords(source)) order.words.push_back(lua::wordOf(token));
    return {std::move(uses), wordsOf(traced.chunk, flow), recordsOf(flow, order), packedMentionsOf(flow, traced.chunk)};
}

}  // namespace

std::vector<MentionAtLine> findMentionsWithLines(const lua::Chunk& chunk) {
    return findMentions(analysis::traceFlow(chunk, stepsFor(chunk)), chunk);
}

void makeNamesUnique(std::vector<Use>& uses) {
    struct NameCount {
        int total = 0;
        int seen = 0;
    };
    // Scoring values are counted apart, so that no other number ever changes their names.
    std::map<std::pair<bool, std::string>, NameCount> counts;
    for (const Use& use : uses) ++counts[{isScoring(use.role), use.name}].total;
    std::set<std::string> taken;
    for (Use& use : uses) {
        auto& [total, seen] = counts[{isScoring(use.role), use.name}];
        if (total > 1) {
            use.name += "." + std::to_string(++seen);
            if (!use.label.empty()) use.label += fmt::format(" ({})", seen);
        }
        while (!taken.insert(use.name).second) use.name += "_";
    }
}

ScriptValues findValues(const lua::Chunk& chunk, std::string_view script, const Catalog& catalog) {
    ScriptValues values = findInBytecode(chunk, script, catalog);
    makeNamesUnique(values.uses);
    return values;
}

ScriptValues findValues(ByteView payload, std::string_view script, const Catalog& catalog) {
    if (lua::isBytecode(payload)) return findValues(lua::readChunk(payload), script, catalog);
    ScriptValues values = findInSource(asText(payload), script, catalog);
    makeNamesUnique(values.uses);
    return values;
}

}  // namespace lupatch
