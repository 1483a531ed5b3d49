// Version 1 had no layers. It kept a whole copy of each file that a ship replaced, and for each mod the numbers that it
// had set, by name, with what each would be without any mod. Layers are worked out from that for the present state and
// for the state before each ship: the mods' numbers go back to their places, and whatever else differs from the
// original in that state's files is the user's own. A ship is then the difference between two such states.
#include "store/migration.h"

#include "base/encoding.h"
#include "base/text.h"
#include "change/change_json.h"
#include "change/follow.h"
#include "files/payload.h"
#include "game/cross_script.h"
#include "mods/mod_file.h"
#include "store/file_version.h"
#include "store/history_json.h"
#include "store/journal.h"

namespace lupatch {
namespace {

struct OldModdedCopy {
    std::string name;
    Number value;
    Number base;
};

struct OldMod {
    LayerInfo info;
    std::map<std::string, std::vector<OldModdedCopy>> copiesByFile;
};

struct OldState {
    std::map<std::string, TrackedFile> files;
    std::vector<OldMod> mods;
};

TrackedFile oldTrackedFile(const Json& json) {
    const Digest original = digestAt(json, "original");
    return {original, digestAt(json, "shipped"), original, json.at("foreign")};
}

void readOldMods(const Json& list, std::vector<OldMod>& mods) {
    for (const Json& json : list) {
        OldMod& mod =
            mods.emplace_back(OldMod{{LayerKind::Mod, json.at("name"), "", json.at("author"), json.at("description")}});
        for (const Json& copy : listAt(json, "copies"))
            mod.copiesByFile[fileNameAt(copy)].push_back(
                {copy.at("name"), numberAt(copy, "value"), numberAt(copy, "base")});
    }
}

/// A value as one version of a file names it.
struct NamedValue {
    std::string script;
    /// None for a value that the original does not have.
    std::optional<Place> place;
    Number number;
};

/// Works out the layers for one file in one state.
class FileMigration {
public:
    FileMigration(const Store& store, const std::string& name, const TrackedFile& file, const Catalog& catalog,
                  ScriptComputer& computer)
        : name_(name), file_(file), catalog_(catalog), computer_(computer) {
        const fs::path path = below(store.home(), name);
        const SourceFile source{name, path, kindOfFile(name, InputFile(store.versionFile(file.original)))};
        original_.emplace(source, store.versionFile(file.original), file.original, catalog);
        // The last version was not kept. If another program has replaced it, it is gone.
        const fs::path shipped = pathExists(store.versionFile(file.shipped)) ? store.versionFile(file.shipped) : path;
        if (digestOfFile(shipped) == file.shipped) version_.emplace(source, shipped, file.shipped, catalog);
    }

    /// The ledger has a layer for each of the mods, in the same order.
    void addTo(Ledger& ledger, const std::vector<OldMod>& mods) {
        for (size_t i = 0; i < mods.size(); ++i) {
            const auto copies = mods[i].copiesByFile.find(name_);
            if (copies == mods[i].copiesByFile.end()) continue;
            for (const OldModdedCopy& copy : copies->second) addModdedCopy(ledger.stack, i, copy);
        }
        for (const std::string& script : moddedScripts_) {
            const ScriptKey key{name_, script};
            ledger.scripts[key] =
                ShippedScript::of(computer_.compute(*original_->payload(script), claimsOn(ledger.stack, key)));
        }
        if (!version_) return;
        takeScripts(ledger, LayerKind::Own, name_, *original_, *version_, computer_, catalog_);
        const bool differsBeyondScripts = original_->scripts().size() != version_->scripts().size() ||
                                          original_->open().digestOfRest() != version_->open().digestOfRest();
        if (file_.foreign || differsBeyondScripts)
            rebaseFile(ledger, name_, file_.shipped, file_.foreign ? ReplacedBy::OtherProgram : ReplacedBy::User);
    }

private:
    void addModdedCopy(Stack& stack, size_t position, const OldModdedCopy& copy) {
        if (namesInOriginal_.empty()) {
            namesInOriginal_ = namesIn(*original_);
            if (version_) namesInVersion_ = namesIn(*version_);
        }
        // A `put` shifts names, and it may have come before the mod or after it. The mod's number shows which.
        const NamedValue* now = findNamed(namesInVersion_, copy.name);
        const NamedValue* first = findNamed(namesInOriginal_, copy.name);
        const bool isInForce = now && now->number == copy.value;
        const NamedValue* meant = isInForce && now->place ? now : first;
        if (!meant || !meant->place) return;

        const ValueKey key{{name_, meant->script}, *meant->place};
        const std::string id = stack.layers[position].info.id();
        ValueChange& change = stack.layers[position].changes.values[key] = {copy.name, copy.value};
        for (const Layer& earlier : std::span(stack.layers).first(position)) {
            // Version 1 listed a mod last after an undo brought it back, though another one had won.
            const auto rival = earlier.changes.values.find(key);
            if (now && !isInForce && rival != earlier.changes.values.end() && rival->second.value == Datum(now->number))
                change.yieldsTo.push_back(earlier.info.id());
        }
        if (Datum(copy.base) != valuesIn(*original_->payload(meant->script)).at(meant->place->index))
            stack.own().values.try_emplace(key, ValueChange{copy.name, copy.base}).first->second.yieldsTo.push_back(id);
        moddedScripts_.insert(meant->script);
    }

    using Names = std::map<std::string, NamedValue>;

    Names namesIn(FileVersion& version) {
        Names names;
        for (const Payload& payload : version.open().payloads()) {
            const Payload* first = original_->payload(payload.key);
            if (!first) continue;
            const Origins origins = computer_.follow(*first, payload);
            for (const Use& use : usesIfReadable(payload)) {
                if (use.isComputed()) continue;
                const auto origin = origins.at(use.literal);
                const NamedValue value{
                    payload.key, origin ? std::optional(Place{Place::kOriginal, *origin}) : std::nullopt, use.value};
                names.emplace(use.name, value);
                // Where scripts shared a file name, their folders stood in front of their values' names.
                names.emplace(lowerCase(payload.path) + "/" + use.name, value);
            }
        }
        return names;
    }

    std::vector<Use> usesIfReadable(const Payload& payload) const {
        try {
            return analysePayload(payload, catalog_).uses;
        } catch (const Error&) {
            return {};
        }
    }

    /// Also finds a name that starts with its script's folders, such as `cmd.build.init.x` in `cmd/build/init.lua`.
    static const NamedValue* findNamed(const Names& names, const std::string& name) {
        if (const auto found = names.find(name); found != names.end()) return &found->second;
        for (const auto& [qualified, value] : names) {
            const size_t slash = qualified.rfind('/');
            if (slash == std::string::npos || !name.ends_with("." + qualified.substr(slash + 1))) continue;
            const std::string folders = name.substr(0, name.size() - (qualified.size() - slash - 1));
            if (folderPrefixOf(qualified.substr(0, slash)).ends_with(folders)) return &value;
        }
        return nullptr;
    }

    const std::string& name_;
    const TrackedFile& file_;
    const Catalog& catalog_;
    ScriptComputer& computer_;
    std::optional<FileVersion> original_;
    std::optional<FileVersion> version_;
    Names namesInOriginal_;
    Names namesInVersion_;
    std::set<std::string> moddedScripts_;
};

Ledger ledgerOfOldState(const OldState& state, const Store& store, const Catalog& catalog, ScriptComputer& computer) {
    Ledger ledger{state.files};
    for (const OldMod& mod : state.mods) ledger.stack.addMod({mod.info});
    for (const auto& [name, file] : state.files) {
        const auto touches = [&, &fileName = name](const OldMod& mod) { return mod.copiesByFile.contains(fileName); };
        if (file.shipped == file.original && std::ranges::none_of(state.mods, touches)) continue;
        within(name, [&, &fileName = name, &tracked = file] {
            FileMigration(store, fileName, tracked, catalog, computer).addTo(ledger, state.mods);
        });
    }
    ledger.stack.dropEmptyMods();
    return ledger;
}

/// Turns `state` into the one before the ship.
ShipRecord takeBackOldShip(const Json& json, OldState& state) {
    ShipRecord ship{json.at("number"), json.at("time"), json.at("title")};
    for (const Json& value : listAt(json, "values")) ship.values.push_back(shippedChangeFrom(value));
    for (const Json& file : listAt(json, "files")) {
        ship.files.push_back({fileNameAt(file), digestAt(file, "before"), digestAt(file, "after")});
        state.files[ship.files.back().name] = oldTrackedFile(file.at("tracked"));
    }
    const auto added = json.at("mods_added").get<std::vector<std::string>>();
    std::erase_if(state.mods, [&](const OldMod& mod) { return std::ranges::count(added, mod.info.name) != 0; });
    readOldMods(listAt(json, "mods_removed"), state.mods);
    return ship;
}

}  // namespace

History migrateHistory(const Json& document, const Store& store, HistoryDepth depth) {
    History history{document.at("id")};
    document.at("adopted").get_to(history.adopted);
    for (const Json& kept : listAt(document, "kept"))
        history.kept.push_back({fileNameAt(kept), digestAt(kept, "digest")});
    const Json& ships = listAt(document, "ships");
    // The copies of version 1 stay, and its last versions join them. It did not note how a file was compressed, so only
    // a copy lets undo and redo give the very bytes that were there.
    for (const Json& ship : ships) {
        for (const Json& file : listAt(ship, "files"))
            history.versionsOfShips.insert({digestAt(file, "before"), digestAt(file, "after")});
    }
    history.versionsOfShips.erase(Digest());

    OldState state;
    for (const Json& file : listAt(document, "files")) state.files[fileNameAt(file)] = oldTrackedFile(file);
    readOldMods(listAt(document, "mods"), state.mods);
    history.ledger.files = state.files;
    if (depth == HistoryDepth::Files) return history;

    const Catalog catalog = Catalog::load();
    ScriptComputer computer([](const Blob& blob) -> Bytes { fail("the blob {} is unknown", blob.digest); });
    history.ledger = ledgerOfOldState(state, store, catalog, computer);
    if (depth == HistoryDepth::Layers) return history;

    Ledger after = history.ledger;
    for (auto json = ships.rbegin(); json != ships.rend(); ++json) {
        ShipRecord ship = takeBackOldShip(*json, state);
        Ledger before = ledgerOfOldState(state, store, catalog, computer);
        ship.before = partNotIn(before, after);
        ship.after = partNotIn(after, before);
        history.ships.insert(history.ships.begin(), history.keep(ship));
        after = std::move(before);
    }
    return history;
}

void migrateRules(const std::vector<std::string>& rules, Layer& layer) {
    if (rules.empty()) return;
    Mod mod{layer.info.name, layer.info.version, layer.info.author, layer.info.description};
    for (const std::string& rule : rules) {
        const size_t equals = rule.find(" = ");
        if (equals == std::string::npos) fail("it is damaged: a rule of {} sets nothing", printable(mod.name));
        mod.values.push_back({rule.substr(0, equals), rule.substr(equals + 3)});
    }
    layer.info.operations = Blob::of(modBytes(mod));
    for (auto& [key, change] : layer.changes.values) change.isResolved = std::exchange(change.takenFrom, {}) == "rule";
}

}  // namespace lupatch
