// Tells a game's own containers from backups of them, and from those of a game beside it.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace lupatch {

std::vector<std::string> containersAmong(std::vector<std::string> files);

/// Takes the backups out of a list of containers, and returns their folders or, for single files, their names. A backup
/// has the name of another container, and lies in a folder such as `lu_backup` or `lu - Copy`, or is itself named so.
std::set<std::string> takeOutBackups(std::vector<std::string>& containers);

/// The folders that hold a `lu` folder with containers. One that is the opened folder itself is empty.
std::set<std::string> gameFoldersOf(const std::vector<std::string>& containers);

}  // namespace lupatch
