// The small game and the mods of the layer model, as files and as words for the command line.
#pragma once

#include "layer_model.h"
#include "support/sandbox.h"

namespace lupatch::test {

class LayerGame : public Sandbox {
protected:
    static constexpr const char* kBearScript = "naughtyisland_npcs";
    static constexpr const char* kOwnStatement = "Greet()\n";

    LayerGame();

    static const layer_model::Values& originalValues();
    /// Most have two versions.
    static const std::vector<layer_model::Mod>& allMods();
    /// Each edition after 0 has another statement in each script, which shifts the values after it.
    static Files filesOfEdition(int edition);

    std::string folderOf(const layer_model::Mod& mod) const;
    static std::string nameOf(const layer_model::Cell& cell);
    layer_model::Values valuesInTheGame() const;

    /// The script of the bears, with one cell of a row changed.
    static std::string withCell(const std::string& script, const layer_model::Values& values,
                                const layer_model::Cell& cell, double value);

private:
    void writeMod(const layer_model::Mod& mod) const;
};

}  // namespace lupatch::test
