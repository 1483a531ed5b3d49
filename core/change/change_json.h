// Change sets as JSON, for the history and for drafts. docs/reference/stored-formats.md describes it.
#pragma once

#include "change/change_set.h"
#include "platform/document.h"

namespace lupatch {

/// Blobs are given by their digests only.
Json changeSetJson(const ChangeSet& changes);
ChangeSet changeSetFrom(const Json& json);

/// Adds `type` unless the value is a number, and `key`.
void putDatum(Json& object, const char* key, const Datum& value);
Datum datumAt(const Json& object, const char* key);

std::string placeText(Place place);
Place placeFrom(const std::string& text);

// A history can come with a downloaded game, so its names and digests must not lead out of the folder.
std::string fileNameAt(const Json& object);
/// Empty where the key is absent.
Digest digestAt(const Json& object, const char* key);

}  // namespace lupatch
