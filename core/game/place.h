// The identity of a value within its script. A name is for people, and shifts when code is added above it; a place
// stays with the value whatever happens around it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace lupatch {

struct Place {
    /// The author of a value that the original script has.
    static constexpr uint64_t kOriginal = 0;
    /// The author of every string of a language file. Its index is the string's hash.
    static constexpr uint64_t kGameText = 1;

    /// Who wrote the value into the script: one of the two above, or a code change.
    uint64_t author = kOriginal;
    /// Its position among the values that this author wrote.
    uint32_t index = 0;

    /// Whether some layer's code wrote the value.
    bool isAdded() const { return author > kGameText; }
    auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

/// The place of each value of one script, by its present position.
class Places {
public:
    /// Those of a script that has its original code: each value is where it always was.
    Places() = default;
    explicit Places(std::vector<Place> places);

    Place of(uint32_t position) const;
    /// Null if each value is where it always was.
    const std::vector<Place>* moved() const { return moved_.get(); }

    bool operator==(const Places& other) const;

private:
    std::shared_ptr<const std::vector<Place>> moved_;
};

}  // namespace lupatch
