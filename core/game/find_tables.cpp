#include "game/find_tables.h"

namespace lupatch {

std::vector<Table> findTables(const Game& /*game*/) {
    return {};
}

}  // namespace lupatch
