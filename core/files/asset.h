// An asset is a record of a container that is neither a script nor text: a texture, a mesh, a movie, a sound.
#pragma once

#include <optional>
#include <string>

#include "lu/image.h"

namespace lupatch {

/// What an asset is known by, in every container and every edition. Records with the same one are copies.
struct AssetId {
    uint32_t type = 0;
    uint32_t hash = 0;

    static AssetId of(const lu::Record& record) { return {record.type, record.hash}; }
    /// Such as `texture.26ca1642`.
    std::string name() const;

    auto operator<=>(const AssetId&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

/// False for the types of scripts and of text. The first game may also keep a script in a record of another type.
bool isAssetType(uint32_t type);

/// The assets of one version of a container, whose bytes must outlive this.
class AssetReader {
public:
    explicit AssetReader(const ByteSource& file) : header_(lu::readContainer(file)), image_(file, header_) {}
    AssetReader(const AssetReader&) = delete;
    AssetReader& operator=(const AssetReader&) = delete;

    const lu::Container& header() const { return header_; }
    /// Where the asset is that another version has at `index`: there too, or else in the only record with its id. A
    /// history of release 0.2.0 has no ids, and then the index decides.
    std::optional<uint32_t> locate(AssetId id, uint32_t index) const;
    Bytes read(uint32_t index) const;
    /// None if `locate` finds none.
    std::optional<Bytes> read(AssetId id, uint32_t index) const;

private:
    lu::Container header_;
    lu::Image image_;
};

}  // namespace lupatch
