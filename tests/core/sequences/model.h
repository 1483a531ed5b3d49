// What a game should hold after any sequence of commands, said as plainly as possible. It uses nothing but the standard
// library, so that it cannot share a fault with the product.
//
// A script is a list of like calls, each with one number. Their names shift whenever a call is added or removed, but
// here each has an id, so there is never a doubt about which one a change means.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace model {

struct Call {
    int id = 0;
    int number = 0;

    bool operator==(const Call&) const = default;
};

using Script = std::vector<Call>;

struct File {
    std::map<std::string, Script> scripts;
    /// Stands for the content of a record that is no script.
    int record = 0;

    bool operator==(const File&) const = default;
};

using Files = std::map<std::string, File>;

struct CallKey {
    std::string file;
    int id = 0;

    bool operator<(const CallKey& other) const { return file != other.file ? file < other.file : id < other.id; }
    bool operator==(const CallKey&) const = default;
};

struct Wish {
    int number = 0;
    /// The layers that the user chose over this one.
    std::set<std::string> losesTo;

    bool operator==(const Wish&) const = default;
};

struct Layer {
    std::string name;
    std::map<CallKey, Wish> wishes;

    bool operator==(const Layer&) const = default;
};

struct State {
    /// The calls that each script has, with the numbers that they were written with.
    Files code;
    /// The mods, then other programs, then the user.
    std::vector<Layer> layers = {{"other", {}}, {"own", {}}};

    Layer& other() { return layers[layers.size() - 2]; }
    Layer& own() { return layers.back(); }
    /// Null if no layer wants anything of the call.
    const Layer* winner(const CallKey& call) const;
    Script numbersOf(const std::string& file, const std::string& script) const;

    bool operator==(const State&) const = default;
};

struct Ship {
    State before;
    State after;
    /// Only the files that it wrote.
    Files filesBefore;
    Files filesAfter;
};

class Game {
public:
    explicit Game(const Files& files) : original(files), disk(files), state_{files} {}

    void set(const std::map<CallKey, int>& numbers);
    void put(const std::string& file, const std::string& script, const Script& calls);
    void pack(const std::string& file, int content);
    void applyMod(const Layer& mod, bool preferNew);
    void removeMod(const std::string& name);
    void restore();
    void undo();
    void redo();

    bool hasMod(const std::string& name) const;
    /// True if the file on disk has a number that a ship put in the place of an original one.
    bool holdsShippedNumber(const std::string& file) const;
    /// True if the next undo, or else redo, would replace what another program wrote.
    bool stepNeedsForce(bool isUndo) const;

    const Files original;
    /// Another program simply changes this.
    Files disk;
    std::vector<Ship> ships;
    std::vector<Ship> undone;

private:
    /// The state with what other programs have done to this file or, for an empty name, to any.
    State withOutsideChanges(const std::string& onlyFile = {}) const;
    void ship(const std::function<void(State&)>& change);
    void record(const State& after, const Files& files);

    State state_;
};

}  // namespace model
