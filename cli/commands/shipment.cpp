#include "commands/shipment.h"

#include "base/encoding.h"
#include "base/text.h"
#include "table.h"

namespace lupatch::cli {
namespace {

Json valueEffectJson(const ValueEffect& effect) {
    return {{"name", effect.name},
            {"cell", effect.cell.empty() ? Json() : Json(effect.cell)},
            {"container", effect.file},
            {"script", effect.script},
            {"old", effect.before ? datumJson(*effect.before) : Json()},
            {"new", effect.after ? datumJson(*effect.after) : Json()},
            {"old_text", effect.before ? Json(effect.beforeText) : Json()},
            {"text", effect.after ? Json(effect.afterText) : Json()},
            {"kind", kindText(effect.after ? *effect.after : effect.before.value_or(Datum()))},
            {"held_by", effect.holder.empty() ? Json() : Json(effect.holder)}};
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
    for (const ValueEffect& effect : effects.values)
        result[!effect.before ? "added" : !effect.after ? "removed" : "changes"].push_back(valueEffectJson(effect));
    for (const CodeEffect& code : effects.code)
        result["code"].push_back({{"script", code.script}, {"containers", code.files}, {"diff", code.diff}});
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
    for (const CodeEffect& code : effects.code)
        printDiff(console, fmt::format("--- {} ({})", code.script, whereText(code.files)), code.diff);
    const bool hasHolders =
        std::ranges::any_of(effects.values, [](const ValueEffect& effect) { return !effect.holder.empty(); });
    Table table({"NAME", ">OLD", "", ">NEW", "WHERE", hasHolders ? "OLD ONE FROM" : ""});
    for (const auto& [effect, files] : summarise(effects.values)) {
        table.add({effect.cell.empty() ? effect.name : effect.cell, effect.before ? effect.beforeText : "added", "->",
                   effect.after ? effect.afterText : "removed", whereText(files), effect.holder});
    }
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
