// What a list of mods and the user's own edits mean, said as plainly as possible. It uses nothing but the standard
// library, so that it cannot share a fault with the product. It keeps no result: each is worked out from the list.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace layer_model {

/// The one file with the table of bears. Each other file has a copy of one decimal.
inline constexpr const char* kBearFile = "island.lu";
/// The name of the layer with the user's edits.
inline constexpr const char* kOwn = "own";

struct Cell {
    std::string file;
    std::string row;
    std::string column;

    bool isWhole() const { return file == kBearFile; }
    bool operator<(const Cell& other) const {
        return std::tie(file, row, column) < std::tie(other.file, other.row, other.column);
    }
    bool operator==(const Cell&) const = default;
};

using Values = std::map<Cell, double>;

/// `row.column = old * times + plus where leadership > above`.
struct Line {
    /// "*" for every row.
    std::string row;
    std::string column;
    /// 0 for a plain number.
    double times = 0;
    double plus = 0;
    std::optional<int> leadershipAbove;

    bool isFormula() const { return times != 0; }
    bool operator==(const Line&) const = default;
};

struct Mod {
    std::string name;
    int version = 1;
    std::vector<Line> lines;
    /// The cells of the row that its code adds.
    Values adds;

    bool operator==(const Mod&) const = default;
};

struct Installed {
    Mod mod;
    bool enabled = true;
    std::set<std::string> restored;

    bool operator==(const Installed&) const = default;
};

/// A settled conflict.
struct Choice {
    Cell cell;
    std::string loser;
    std::string winner;

    bool operator<(const Choice& other) const {
        return std::tie(cell, loser, winner) < std::tie(other.cell, other.loser, other.winner);
    }
    bool operator==(const Choice&) const = default;
};

enum class Prefer { Current, New };

class State {
public:
    explicit State(Values original) : original_(std::move(original)) {}

    const Values& original() const { return original_; }
    const std::vector<Installed>& mods() const { return mods_; }
    const Installed* find(const std::string& name) const;
    bool hasOwnCode() const { return hasOwnCode_; }

    /// Every cell that the game has now.
    Values values() const;
    /// The user's edits that decide their cells now.
    Values winningEdits() const;
    /// Of the enabled mods.
    bool anyModWants(const Cell& cell) const;
    bool isChanged(const std::string& file) const;
    /// True if the enabled mods, in their order, say all: none lost a conflict to another or is kept out of a file.
    bool isPlainList() const;

    /// Returns whether there was a conflict.
    bool apply(const Mod& mod, Prefer prefer);
    void remove(const std::string& name);
    void toggle(const std::string& name);
    void moveToTop(const std::string& name);
    void set(const Cell& cell, double value);
    void addOwnCode() { hasOwnCode_ = true; }
    void restore(const std::string& file);

    bool operator==(const State&) const = default;

private:
    struct Claim {
        std::string layer;
        size_t position = 0;
        Line line;
    };
    /// From the bottom up.
    using Claims = std::vector<Claim>;

    /// What the code of the enabled mods below that position, and the game itself, say.
    Values written(size_t position) const;
    Values valuesUnder(size_t position, const std::map<Cell, Claims>& claims) const;
    std::map<Cell, Line> wishes(size_t position, const Values& below) const;
    std::map<Cell, Claims> claims() const;
    bool yields(const Cell& cell, const Claim& claim, const Claims& rivals) const;
    std::optional<Claim> winner(const Cell& cell, const Claims& rivals) const;
    bool settle(const Cell& cell, const Claim& newcomer, Claims rivals, bool heldBefore, Prefer prefer);
    void dropIdleEdits();

    Values original_;
    std::vector<Installed> mods_;
    /// An edit to a row that is gone waits here for its return.
    Values edits_;
    bool hasOwnCode_ = false;
    std::set<Choice> choices_;
};

}  // namespace layer_model
