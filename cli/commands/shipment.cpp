#include "commands/shipment.h"

#include "base/encoding.h"
#include "base/text.h"
#include "table.h"

namespace lupatch::cli {
namespace {

Json changeJson(const Change& change) {
    const auto datumOf = [](const std::optional<ShownValue>& value) { return value ? value->datum : std::nullopt; };
    const std::optional<Datum> before = datumOf(change.before);
    const std::optional<Datum> after = datumOf(change.after);
    return {{"name", change.scriptName},
            {"cell", change.cell.empty() ? Json() : Json(change.cell)},
            {"container", change.copies[0].file},
            {"script", change.script},
            {"old", before ? datumJson(*before) : Json()},
            {"new", after ? datumJson(*after) : Json()},
            {"old_text", change.before ? Json(change.before->text) : Json()},
            {"text", change.after ? Json(change.after->text) : Json()},
            {"kind", kindText(after.value_or(before.value_or(Datum())))},
            {"held_by", change.holder.empty() ? Json() : Json(change.holder)}};
}

}  // namespace

std::vector<Parameter> withShipOptions(std::vector<Parameter> parameters) {
    parameters.insert(parameters.end(),
                      {kDryRun,
                       {"--out", "Leave the game alone, and write the changed containers to this folder", "DIR"},
                       kCompress,
                       {"--skip-unreadable", "Go on where a container cannot be read, though a copy may be in it"},
                       kCatalog,
                       kJson});
    return parameters;
}

Delivery deliveryOf(const Call& call) {
    return {.dryRun = call.has("--dry-run"),
            .folder = call.has("--out") ? std::optional(call.path("--out")) : std::nullopt,
            .compression = compression(call),
            .skipUnreadable = call.has("--skip-unreadable"),
            .force = call.has("--force")};
}

Json effectsJson(const Effects& effects) {
    Json result = {
        {"changes", Json::array()}, {"added", Json::array()}, {"removed", Json::array()}, {"code", Json::array()}};
    for (const Change& change : effects.values)
        result[!change.before ? "added" : !change.after ? "removed" : "changes"].push_back(changeJson(change));
    for (const Change& code : effects.code)
        result["code"].push_back({{"script", code.name()}, {"containers", code.files()}, {"diff", code.diff}});
    result["findings"] = findingsJson(effects.findings);
    return result;
}

void printDiff(Console& console, std::string_view heading, std::string_view diff) {
    console.line("{}", console.tinted(printable(heading), Tint::Heading));
    for (const std::string_view line : splitLines(diff)) {
        const Tint tint = line.starts_with('+') ? Tint::Changed : line.starts_with('-') ? Tint::Bad : Tint::Faint;
        console.line("{}", console.tinted(printable(replaceAll(std::string(line), "\t", "    ")), tint));
    }
}

void printEffects(Console& console, const Effects& effects) {
    for (const Change& code : effects.code)
        printDiff(console, fmt::format("--- {} ({})", code.name(), whereText(code.files())), code.diff);
    const bool hasHolders =
        std::ranges::any_of(effects.values, [](const Change& change) { return !change.holder.empty(); });
    Table table({"NAME", ">OLD", "", ">NEW", "WHERE", hasHolders ? "OLD ONE FROM" : ""});
    for (const Change& change : withCopiesJoined(effects.values))
        table.add(
            {change.name(), change.beforeText(), "->", change.afterText(), whereText(change.files()), change.holder});
    table.print(console);
}

Shipment::Shipment(Call& call, Delivery delivery) : call_(call), delivery_(std::move(delivery)) {
    const Scope scope = Scope::of(call.path("GAME"));
    const Catalog catalog = catalogFor(call);
    const Feedback feedback = call.console.feedback();
    if (delivery_.writesIntoGame()) {
        workspace_ = std::make_shared<const Workspace>(writer_.emplace(scope, feedback).view(), catalog, feedback);
    } else {
        workspace_ = std::make_shared<const Workspace>(scope, catalog, feedback);
    }
    warnOfProblems(call.console, game());
}

int Shipment::finish(const ChangeSet& pending, std::string title) {
    return finish(planShip(workspace_, pending, std::move(title), call_.console.feedback()));
}

int Shipment::finish(Plan plan) {
    Console& console = call_.console;
    deliver(plan, delivery_, console.feedback(), writer_ ? &*writer_ : nullptr);
    const std::vector<std::string> files = plan.fileNames();
    if (call_.has("--json")) {
        Json result = effectsJson(plan.effects);
        result.update({{"files", files}, {"dry_run", delivery_.dryRun}});
        console.json(result);
    } else {
        printEffects(console, plan.effects);
        const std::string written =
            counted(files.size(), "file") + (plan.effects.code.empty() ? "" : " (" + listSome(files) + ")");
        if (files.empty()) {
            const bool noted = plan.changesLayers && delivery_.writesIntoGame();
            console.line("Nothing to change, so no file was written.{}", noted ? " The history has noted it." : "");
        } else if (delivery_.dryRun) {
            console.line("Dry run: {} would be written.", written);
        } else if (delivery_.folder) {
            console.line("Wrote {} to {}. The game is as it was.", written, call_.text("--out"));
        } else {
            console.line("Shipped {}. 'lupatch undo' takes it back.", written);
        }
    }
    for (const score::Finding& finding : plan.effects.findings) console.warn(finding.text);
    return kSuccess;
}

}  // namespace lupatch::cli
