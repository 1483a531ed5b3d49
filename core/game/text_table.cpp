#include "game/text_table.h"

namespace lupatch {

Table textTable(const Game& /*game*/) {
    return {.name = "text", .origin = Table::Origin::Text};
}

}  // namespace lupatch
