// The targets for pictures, textures, meshes and differences of records.
#pragma once

#include "fuzz/targets.h"

namespace lupatch::test {

/// The checksums of the input's chunks are put right first, or no change would get past them.
void fuzzPng(ByteView input);
std::vector<Bytes> pngSeeds();

void fuzzDds(ByteView input);
std::vector<Bytes> ddsSeeds();

/// The input is a record's header. Texels are added to the size that it states.
void fuzzTexture(ByteView input);
std::vector<Bytes> textureSeeds();

void fuzzMesh(ByteView input);
std::vector<Bytes> meshSeeds();

void fuzzDifference(ByteView input);
std::vector<Bytes> differenceSeeds();

}  // namespace lupatch::test
