// info, verify, unpack and pack
#include "app/pack.h"
#include "app/unpacked_folder.h"
#include "base/text.h"
#include "commands/shipment.h"
#include "doctor/verify.h"
#include "table.h"

namespace lupatch::cli {
namespace {

constexpr Parameter kContainer{"CONTAINER", "A .lu file", {}, Count::One};
constexpr Parameter kPath{"PATH", "A container, or a folder of them", {}, Count::Some};

Json describeContainer(const SourceFile& source, const Catalog& catalog) {
    const InputFile file(source.path);
    requireContainer(file);
    const lu::Container container = lu::readContainer(file);
    const auto scripts = ScriptFile::open(source, file, catalog);
    Json segments = Json::array();
    for (const lu::Segment& segment : container.segments)
        segments.push_back({{"stored", segment.storedSize}, {"plain", segment.plainSize}});
    Json records = Json::array();
    for (uint32_t i = 0; i < container.records.size(); ++i) {
        const lu::Record& record = container.records[i];
        const Payload* script = scripts->find(i);
        records.push_back({{"index", i},
                           {"hash", record.hash},
                           {"type", record.type},
                           {"size", record.size},
                           {"offset", record.isExternal() ? Json() : Json(record.offset)},
                           {"flags", record.flags},
                           {"script", script ? Json(script->name) : Json()}});
    }
    return {{"container", source.name},
            {"format", lu::formatName(container.format)},
            {"compressed", container.compressed},
            {"image_size", container.imageSize},
            {"dependencies", container.dependencies},
            {"segments", container.compressed ? segments : Json::array()},
            {"records", records}};
}

void printContainer(Console& console, const Json& info) {
    console.line("{}: {}, image of {} bytes, {}, {}", info["container"].get<std::string>(),
                 info["format"].get<std::string>(), info["image_size"].dump(),
                 info["compressed"] ? "LZX in " + counted(info["segments"].size(), "segment") : "not compressed",
                 counted(info["records"].size(), "record"));
    if (!info["dependencies"].empty()) console.line("depends on {}", join(info["dependencies"], ", "));
    Table table({">INDEX", "HASH", "TYPE", ">SIZE", ">OFFSET", "FLAGS", "SCRIPT"});
    for (const Json& record : info["records"]) {
        const auto hex = [&](const char* key) { return fmt::format("{:08x}", record[key].get<uint32_t>()); };
        table.add({record["index"].dump(), hex("hash"), hex("type"), record["size"].dump(),
                   record["offset"].is_null() ? "external" : record["offset"].dump(), hex("flags"),
                   record["script"].is_null() ? "" : record["script"].get<std::string>()});
    }
    table.print(console);
}

int runInfo(Call& call) {
    const Scope scope = Scope::of(call.path("PATH"));
    const Catalog catalog = catalogFor(call);
    std::vector<Problem> problems;
    Json all = Json::array();
    for (const SourceFile& source : findSourceFiles(scope, problems)) {
        try {
            const Json info = describeContainer(source, catalog);
            if (call.has("--json")) {
                all.push_back(info);
            } else {
                printContainer(call.console, info);
            }
        } catch (const Error& error) {
            problems.push_back({source.name, error.what()});
        }
    }
    warnOfUnfinishedShip(scope, call.console.feedback());
    if (call.has("--json") && (scope.file.empty() || !all.empty()))
        call.console.json(scope.file.empty() ? all : all[0]);
    for (const Problem& problem : problems) call.console.error(problem.file + ": " + problem.cause);
    return problems.empty() ? kSuccess : kFailure;
}

int runVerify(Call& call) {
    Json list = Json::array();
    size_t faulty = 0;
    for (const std::string& path : call.all("PATH")) {
        for (const Verdict& verdict : verifyFiles(Scope::of(toPath(path)), catalogFor(call), call.console.feedback())) {
            list.push_back({{"container", verdict.file},
                            {"ok", verdict.faults.empty()},
                            {"scripts", verdict.scripts},
                            {"faults", verdict.faults}});
            for (const std::string& fault : verdict.faults) call.console.error(verdict.file + ": " + fault);
            faulty += verdict.faults.empty() ? 0 : 1;
        }
    }
    if (call.has("--json")) {
        call.console.json(list);
    } else {
        call.console.line("{} checked: {}.", counted(list.size(), "file"),
                          faulty == 0 ? "all ok" : fmt::format("{} with faults", faulty));
    }
    return faulty == 0 ? kSuccess : kFailure;
}

int runUnpack(Call& call) {
    const std::vector<std::string> files = unpackContainer(call.path("CONTAINER"), call.path("DIR"));
    if (call.has("--json")) {
        call.console.json({{"files", files}});
    } else {
        call.console.line("Unpacked {} to {}.", counted(files.size(), "record"), call.text("DIR"));
    }
    return kSuccess;
}

int runPack(Call& call) {
    const WarningsLast warningsLast(call.console);
    const Packed packed =
        packContainer(call.path("DIR"), call.path("CONTAINER"), deliveryOf(call), call.console.feedback());
    if (call.has("--json")) {
        Json result = effectsJson(packed.effects);
        result.update({{"changed", packed.editedFiles}, {"dry_run", call.has("--dry-run")}});
        call.console.json(result);
        return kSuccess;
    }
    printEffects(call, packed.effects);
    call.console.line("{} {} with {}.", call.has("--dry-run") ? "Dry run: would pack" : "Packed",
                      call.text("CONTAINER"), counted(packed.editedFiles.size(), "changed record"));
    warnOfFindings(call, packed.effects);
    return kSuccess;
}

}  // namespace

Commands containerCommands() {
    return {
        {"info",
         "Show a container's records",
         {{kPath.name, kPath.help, {}, Count::One}, kJson},
         {"sample-game/lu/global.lu"},
         runInfo},
        {"verify", "Check that files follow the format", {kPath, kJson}, {"sample-game"}, runVerify},
        {"unpack",
         "Write a container's records as files",
         {kContainer, {"DIR", "A new or empty folder", {}, Count::One}, kJson},
         {"sample-game/lu/global.lu unpacked"},
         runUnpack},
        {"pack",
         "Make a container from an unpacked folder",
         {{"DIR", "A folder that unpack wrote", {}, Count::One},
          kContainer,
          kDryRun,
          kVerbose,
          {"--force", "Go on where that may hang the game, or loses what was shipped to the container"},
          kCompress,
          kLevel,
          kJson},
         {"unpacked global.lu"},
         runPack},
    };
}

}  // namespace lupatch::cli
