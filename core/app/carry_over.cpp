#include "app/carry_over.h"

#include "base/text.h"
#include "game/derived_games.h"
#include "game/game_assets.h"
#include "resolve/added_values.h"
#include "resolve/resolve.h"

namespace lupatch {
namespace {

class Carrier {
public:
    explicit Carrier(const Workspace& workspace)
        : workspace_(workspace), replaced_(workspace.replaced().names), result_{workspace.replaced().layers} {}

    CarriedOver run() {
        const GamePointer earlier = originalGame(workspace_.replaced().earlierGame);
        Originals originals(workspace_.gamePointer(), workspace_.computer());
        for (Layer& layer : result_.layers.layers) {
            requireOpen(layer);
            forgetResolved(layer, replaced_);
            moveAssets(layer, originals.game());
            moveValuesToEdition(*earlier, originals.game(), replaced_, layer.changes);
            noteMissingScripts(layer);
        }
        for (const auto& [id, remarks] : resolve(result_.layers, originals)) {
            notes_.insert(remarks.errors.begin(), remarks.errors.end());
            notes_.insert(remarks.mismatches.begin(), remarks.mismatches.end());
        }
        result_.notes.assign(notes_.begin(), notes_.end());
        return std::move(result_);
    }

private:
    void requireOpen(const Layer& layer) const {
        const HistoryView& history = *workspace_.history();
        for (const std::string& file : layer.info.hasOperations() ? layer.changes.files() : std::set<std::string>()) {
            if (!history.inScope(file))
                fail("the game has been updated, and {} must be applied to all of it. Open {} instead", layer.info.name,
                     pathText(history.store().home()));
        }
    }

    /// An asset is carried over if the new file has the very record that it replaced.
    void moveAssets(Layer& layer, const Game& game) {
        std::map<RecordKey, RecordChange> moved;
        for (const auto& [key, change] : layer.changes.records) {
            std::optional<uint32_t> index = key.index;
            if (replaced_.contains(key.file)) {
                const std::unique_ptr<ByteSource> bytes = game.findFile(key.file)->openBytes();
                const AssetReader assets(*bytes);
                index = assets.locate(change.id, key.index);
                if (index && digestOf(assets.read(*index)) != change.original) index.reset();
            }
            if (index) {
                moved[{key.file, *index}] = change;
            } else {
                notes_.insert(
                    fmt::format("{} of {} is not carried over, as {} has another one now. Import or pack it again",
                                change.name, layer.info.title(), key.file));
            }
        }
        layer.changes.records = std::move(moved);
    }

    void noteMissingScripts(const Layer& layer) {
        const auto note = [&](const ScriptKey& key, const std::string& what) {
            if (replaced_.contains(key.file) && !workspace_.game().findCopy(key.file, key.script).script)
                notes_.insert(fmt::format("{} of {} is left out, as {} no longer has its script", what,
                                          layer.info.title(), key.file));
        };
        for (const auto& [key, change] : layer.changes.values) note(key, change.name);
        for (const auto& [key, change] : layer.changes.code) note(key, "the code for " + change.name);
    }

    const Workspace& workspace_;
    const std::set<std::string>& replaced_;
    CarriedOver result_;
    std::set<std::string> notes_;
};

}  // namespace

CarriedOver carryOver(const Workspace& workspace) {
    return workspace.replaced().names.empty() ? CarriedOver() : Carrier(workspace).run();
}

}  // namespace lupatch
