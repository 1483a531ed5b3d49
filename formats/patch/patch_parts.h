// Cuts a patch into the parts that can be left out one by one, and puts parts together again.
#pragma once

#include "patch/patch_file.h"

namespace lupatch::patch {

/// A hunk or, where a hunk only adds code, one of its definitions or the lines between two of them.
struct Part {
    size_t hunk = 0;
    size_t firstLine = 0;
    size_t endLine = 0;
    /// For people. See hunkAsLua.
    std::string lua;
    /// The parts without which this one must not be applied.
    std::vector<size_t> needs;

    /// The list that it changes, and the positions of the elements that it replaces there.
    NodeId list = kNoNode;
    size_t from = 0;
    size_t to = 0;
    /// Fingerprints of what it writes, which are the same for the same code in another patch of the same script.
    std::vector<Print> code;
    /// Parts that work on one local or object have the same number here. Another patch holds all of them or none.
    size_t group = 0;
};

struct PatchParts {
    std::vector<Hunk> hunks;
    std::vector<Part> parts;
};

/// Says for each part of a patch whether it is meant.
using PartSet = std::vector<bool>;

/// It has no parts unless each hunk finds its place in `source`.
PatchParts cutIntoParts(std::string_view patch, std::string_view source);

struct PartOfPatch {
    const PatchParts* patch = nullptr;
    size_t part = 0;
};

std::string patchOfParts(const std::vector<PartOfPatch>& parts);
std::string patchOfParts(const PatchParts& patch, const PartSet& chosen);

}  // namespace lupatch::patch
