#include "model.h"

#include <algorithm>

namespace model {
namespace {

bool anyModWants(const State& state, const CallKey& call, const std::set<std::string>& names) {
    return std::ranges::any_of(
        state.layers, [&](const Layer& layer) { return names.contains(layer.name) && layer.wishes.contains(call); });
}

/// None, as 0, for a call that the files do not have.
int numberIn(const Files& files, const CallKey& call) {
    for (const auto& entry : files.at(call.file).scripts) {
        const auto found = std::ranges::find(entry.second, call.id, &Call::id);
        if (found != entry.second.end()) return found->number;
    }
    return 0;
}

/// A wish for the number that a call has anyway is dropped, unless it stands against another layer.
void dropIfIdle(State& state, Layer& layer, const CallKey& call) {
    const auto wishes =
        std::ranges::count_if(state.layers, [&](const Layer& any) { return any.wishes.contains(call); });
    if (wishes == 1 && layer.wishes.contains(call) && layer.wishes.at(call).number == numberIn(state.code, call))
        layer.wishes.erase(call);
}

void forgetFile(State& state, const std::string& file) {
    for (Layer& layer : state.layers)
        std::erase_if(layer.wishes, [&](const auto& wish) { return wish.first.file == file; });
    std::erase_if(state.layers, [](const Layer& layer) {
        return layer.wishes.empty() && layer.name != "other" && layer.name != "own";
    });
}

}  // namespace

const Layer* State::winner(const CallKey& call) const {
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
        if (layer->wishes.contains(call) && !anyModWants(*this, call, layer->wishes.at(call).losesTo)) return &*layer;
    }
    return nullptr;
}

Script State::numbersOf(const std::string& file, const std::string& script) const {
    Script calls = code.at(file).scripts.at(script);
    for (Call& call : calls) {
        if (const Layer* layer = winner({file, call.id})) call.number = layer->wishes.at({file, call.id}).number;
    }
    return calls;
}

State Game::withOutsideChanges(const std::string& onlyFile) const {
    State state = state_;
    for (const auto& [name, file] : disk) {
        for (const auto& [script, calls] : file.scripts) {
            const Script expected = state.numbersOf(name, script);
            if (calls == expected || (!onlyFile.empty() && name != onlyFile)) continue;
            if (file == original.at(name)) {
                forgetFile(state, name);
                state.code[name] = file;
                continue;
            }
            for (size_t i = 0; i < calls.size(); ++i) {
                if (calls[i] == expected.at(i)) continue;
                const CallKey call{name, calls[i].id};
                state.own().wishes.erase(call);
                state.other().wishes[call] = {calls[i].number, {}};
                dropIfIdle(state, state.other(), call);
            }
        }
    }
    return state;
}

bool Game::holdsShippedNumber(const std::string& file) const {
    for (const auto& entry : original.at(file).scripts) {
        for (const Call& call : state_.numbersOf(file, entry.first)) {
            const int first = numberIn(original, {file, call.id});
            if (first != 0 && call.number != first && call.number == numberIn(disk, {file, call.id})) return true;
        }
    }
    return false;
}

void Game::record(const State& after, const Files& files) {
    Ship ship{state_, after, {}, {}};
    for (const auto& [name, file] : files) {
        if (file == disk.at(name)) continue;
        ship.filesBefore[name] = disk.at(name);
        ship.filesAfter[name] = file;
    }
    ships.push_back(ship);
    undone.clear();
    state_ = after;
    disk = files;
}

void Game::ship(const std::function<void(State&)>& change) {
    const State before = withOutsideChanges();
    State after = before;
    change(after);
    if (after == before) return;
    const Layer own = after.own();
    for (const auto& wish : own.wishes) dropIfIdle(after, after.own(), wish.first);
    Files files = disk;
    for (auto& [name, file] : files) {
        for (auto& [script, calls] : file.scripts) calls = after.numbersOf(name, script);
    }
    record(after, files);
}

void Game::set(const std::map<CallKey, int>& numbers) {
    ship([&](State& state) {
        for (const auto& [call, number] : numbers) {
            if (number != numberIn(disk, call)) state.own().wishes[call] = {number, {}};
        }
    });
}

void Game::put(const std::string& file, const std::string& script, const Script& calls) {
    ship([&](State& state) {
        Script code = calls;
        for (Call& call : code) {
            const CallKey key{file, call.id};
            if (numberIn(disk, key) == 0) continue;
            if (call.number != numberIn(disk, key)) state.own().wishes[key] = {call.number, {}};
            call.number = numberIn(state.code, key);
        }
        for (const Call& old : disk.at(file).scripts.at(script)) {
            if (std::ranges::count(calls, old.id, &Call::id) == 0) state.own().wishes.erase({file, old.id});
        }
        state.code[file].scripts[script] = code;
    });
}

void Game::pack(const std::string& file, int content) {
    Files files = disk;
    files[file].record = content;
    record(withOutsideChanges(file), files);
}

void Game::applyMod(const Layer& mod, bool preferNew) {
    ship([&](State& state) {
        Layer added = mod;
        for (auto& [call, wish] : added.wishes) {
            const Layer* holder = state.winner(call);
            if (!holder) continue;
            const bool holderIsMod = holder != &state.own() && holder != &state.other();
            const bool wasOnlySetBack = !holderIsMod && holder->wishes.at(call).number == numberIn(original, call);
            if (holderIsMod && holder->wishes.at(call).number == wish.number) continue;
            if (preferNew || wasOnlySetBack) {
                for (Layer* above : {&state.other(), &state.own()}) {
                    if (above->wishes.contains(call)) above->wishes.at(call).losesTo.insert(mod.name);
                }
            } else if (holderIsMod) {
                wish.losesTo.insert(holder->name);
            }
        }
        state.layers.insert(state.layers.end() - 2, added);
    });
}

void Game::removeMod(const std::string& name) {
    ship([&](State& state) {
        std::erase_if(state.layers, [&](const Layer& layer) { return layer.name == name; });
        for (Layer& layer : state.layers) {
            for (auto& wish : layer.wishes) wish.second.losesTo.erase(name);
        }
    });
}

void Game::restore() {
    const State untouched{original};
    if (disk != original || state_ != untouched) record(untouched, original);
}

void Game::undo() {
    state_ = ships.back().before;
    for (const auto& [name, file] : ships.back().filesBefore) disk[name] = file;
    undone.push_back(ships.back());
    ships.pop_back();
}

void Game::redo() {
    state_ = undone.back().after;
    for (const auto& [name, file] : undone.back().filesAfter) disk[name] = file;
    ships.push_back(undone.back());
    undone.pop_back();
}

bool Game::hasMod(const std::string& name) const {
    return std::ranges::count(withOutsideChanges().layers, name, &Layer::name) != 0;
}

bool Game::stepNeedsForce(bool isUndo) const {
    const Ship& ship = isUndo ? ships.back() : undone.back();
    return std::ranges::any_of(ship.filesAfter, [&](const auto& after) {
        const File& now = disk.at(after.first);
        return now != after.second && now != ship.filesBefore.at(after.first);
    });
}

}  // namespace model
