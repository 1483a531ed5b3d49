#include "score/parts.h"

#include <fmt/format.h>

#include "base/number.h"

namespace lupatch::score {

void Unlock::require(std::string_view what, std::optional<double> have, double need) {
    if (have && reaches(*have, need)) return;
    missing.push_back(fmt::format("{}: {} of {}", what, have ? plainFigure(*have) : "none", plainFigure(need)));
}

}  // namespace lupatch::score
