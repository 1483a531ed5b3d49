// What a modder does with other tools for the published kinds of mod: reshape a model, and rewrite the HUD's movie.
#pragma once

#include "base/text.h"
#include "mesh/mesh.h"
#include "support/art_game.h"

namespace lupatch::test {

template <class Fixture>
class WithOtherTools : public Fixture {
protected:
    static Bytes largeHead() {
        const Bytes head = mesh::buildRecord({{-1, 0, 0}, {1, 0, 0}, {0, 1.5, 0}}, {nameHash("fur")});
        return mesh::withVertices(head, {{0, {.vertices = 3, .ids = {2}, .positions = {{0, 3, 0}}}}});
    }

    void enlargeHead(const std::string& container) const { this->replaceRecord(container, "head", largeHead()); }

    void useSequel() const {
        fs::remove_all(this->game);
        putFiles(this->game, samples::panicInParadise());
    }

    const Bytes feed =
        toBytes(std::string_view("A stand-in for the movie that draws the score, and a feed of awards."));
};

}  // namespace lupatch::test
