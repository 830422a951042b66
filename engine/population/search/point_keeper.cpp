#include "engine/population/search/point_keeper.hpp"

#include <algorithm>

namespace heuriscope {

std::vector<double> PointKeeper::pointFor(std::vector<double> genes) {
    // A bound rounded to float can lie just outside the true one.
    const auto withinBounds = [this](std::size_t at, double value) {
        return function_.valueOfGene(static_cast<int>(at), std::clamp(value, function_.bounds()[at].lower,
                                                                      function_.bounds()[at].upper));
    };
    for (std::size_t at = 0; at < genes.size(); ++at) genes[at] = withinBounds(at, genes[at]);
    if (function_.isBlackBox()) return genes;
    if (std::isfinite(function_.score(genes))) {
        if (anchor_.empty()) anchor_ = genes;
        return genes;
    }
    // Optima often lie on the edge of where a formula is defined, and rounding can put them just beyond it.
    std::vector<double> point = anchor_;
    for (int halvings = 52; halvings > 0 && !anchor_.empty(); --halvings) {
        for (std::size_t at = 0; at < genes.size(); ++at)
            point[at] = withinBounds(at, genes[at] + std::ldexp(anchor_[at] - genes[at], -halvings));
        if (std::isfinite(function_.score(point))) return point;
    }
    return anchor_;
}

}  // namespace heuriscope
