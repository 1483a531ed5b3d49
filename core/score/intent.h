// Tells how far the user has moved a threshold on purpose, apart from what balancing did to it.
#pragma once

#include "change/edits.h"

namespace lupatch::score {

/// The past of the thresholds, by their names.
struct ThresholdPast {
    struct Shipped {
        double before = 0;
        double after = 0;
        bool byBalance = false;
    };

    /// Oldest first.
    std::map<std::string, std::vector<Shipped>> ships;
    /// The numbers that were proposed as pending edits, each with its intent. The history cannot tell those from edits.
    std::map<std::string, std::map<double, double>> proposals;

    /// 1.1 for a threshold that was raised by a tenth, whether before or after it was balanced. The copy's original
    /// must be above zero.
    double intentOf(const Copy& copy, const Edits& edits, bool isOnlyCopy) const;
};

}  // namespace lupatch::score
