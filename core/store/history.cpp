#include "store/history.h"

#include <algorithm>
#include <chrono>

namespace lupatch {
namespace {

void prefixMods(std::vector<AppliedMod>& mods, const std::string& prefix) {
    for (AppliedMod& mod : mods) {
        for (ModdedCopy& copy : mod.copies) copy.file.insert(0, prefix);
    }
}

}  // namespace

void History::adopt(History inner, const std::string& prefix) {
    if (std::ranges::count(adopted, inner.id) != 0) return;
    adopted.push_back(inner.id);
    for (const KeptVersion& version : inner.kept) kept.push_back({prefix + version.file, version.digest});
    for (const auto& [name, theirs] : inner.files) {
        const auto [entry, isNew] = files.try_emplace(prefix + name, theirs);
        if (isNew) continue;
        // Both changed the file. The one whose result the other started from came first.
        TrackedFile& ours = entry->second;
        const bool theirsFirst = theirs.shipped == ours.original;
        kept.push_back({prefix + name, theirsFirst ? ours.original : theirs.original});
        if (theirsFirst) ours.original = theirs.original;
        if (!theirsFirst && ours.shipped == theirs.original) ours.shipped = theirs.shipped;
        ours.foreign = ours.foreign || theirs.foreign;
    }
    prefixMods(inner.mods, prefix);
    mods.insert(mods.end(), inner.mods.begin(), inner.mods.end());
    for (ShipRecord& ship : inner.ships) {
        for (ShippedFile& file : ship.files) file.name.insert(0, prefix);
        prefixMods(ship.modsRemoved, prefix);
        ships.push_back(std::move(ship));
    }
    std::ranges::stable_sort(ships, {}, &ShipRecord::time);
    for (size_t i = 1; i < ships.size(); ++i) ships[i].number = std::max(ships[i].number, ships[i - 1].number + 1);
}

void History::renameFile(const std::string& from, const std::string& to) {
    const auto rename = [&](auto& items, auto member) {
        for (auto& item : items) {
            if (item.*member == from) item.*member = to;
        }
    };
    files[to] = files.extract(from).mapped();
    rename(kept, &KeptVersion::file);
    for (AppliedMod& mod : mods) rename(mod.copies, &ModdedCopy::file);
    for (ShipRecord& ship : ships) {
        rename(ship.files, &ShippedFile::name);
        for (AppliedMod& mod : ship.modsRemoved) rename(mod.copies, &ModdedCopy::file);
    }
}

void History::record(ShipRecord ship) {
    using namespace std::chrono;
    ship.time = duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
    if (!ships.empty()) ship.time = std::max(ship.time, ships.back().time + 1);  // clocks get set back
    ship.number = ships.empty() ? 1 : ships.back().number + 1;
    ships.push_back(std::move(ship));
    if (ships.size() > kKeptShips) ships.erase(ships.begin(), ships.end() - kKeptShips);
}

void History::replaceMods(std::vector<AppliedMod> newMods, ShipRecord& ship) {
    for (const AppliedMod& mod : mods) {
        if (std::ranges::count(newMods, mod) == 0) ship.modsRemoved.push_back(mod);
    }
    for (const AppliedMod& mod : newMods) {
        if (std::ranges::count(mods, mod) == 0) ship.modsAdded.push_back(mod.name);
    }
    mods = std::move(newMods);
}

std::vector<Digest> History::neededVersions() const {
    std::vector<Digest> digests;
    for (const auto& entry : files) digests.push_back(entry.second.original);
    for (const KeptVersion& version : kept) digests.push_back(version.digest);
    for (const ShipRecord& ship : ships) {
        for (const ShippedFile& file : ship.files) digests.push_back(file.before);
    }
    std::erase(digests, Digest());
    std::ranges::sort(digests);
    digests.erase(std::unique(digests.begin(), digests.end()), digests.end());
    return digests;
}

std::string timeText(int64_t microseconds) {
    const std::chrono::sys_seconds time{std::chrono::seconds(microseconds / 1'000'000)};
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

}  // namespace lupatch
