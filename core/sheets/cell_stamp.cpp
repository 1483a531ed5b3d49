#include "sheets/cell_stamp.h"

#include <cmath>

#include "base/text.h"
#include "change/new_value.h"

namespace lupatch {
namespace {

constexpr size_t kStampPartSize = 8;

std::string stampPartOf(const std::string& text) {
    return fmt::format("{:08x}", static_cast<uint32_t>(shortHashOf(asBytes(text))));
}

/// The same for all the forms in which a spreadsheet may save the value.
std::string savedFormOf(const Datum& value) {
    if (!value.isNumber()) return withLineEnds(shownText(value), "\n");
    const double amount = value.number().asDouble() + 0.0;
    const bool isKeptWhole = amount == std::floor(amount) && std::abs(amount) < 1e15;
    return isKeptWhole ? plainFigure(amount) : fmt::format("{:.9g}", amount);
}

}  // namespace

std::string stampStart(const Game& game) {
    return "s" + stampPartOf(pathText(game.scope().path()));
}

std::string stampPart(const Cell& cell, const Datum& value) {
    return stampPartOf(cell.name() + "=" + savedFormOf(value));
}

std::string stampPartOfNoValue(const Cell& cell) {
    return stampPartOf(cell.name());
}

bool stampHas(std::string_view stamp, std::string_view part) {
    for (size_t at = 1 + kStampPartSize; at < stamp.size(); at += kStampPartSize) {
        if (stamp.substr(at, kStampPartSize) == part) return true;
    }
    return false;
}

bool isStamp(std::string_view text) {
    return text.starts_with('s') && text.size() > 1 && text.size() % kStampPartSize == 1;
}

}  // namespace lupatch
