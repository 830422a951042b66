// Summaries of runs' curves.
#pragma once

#include <functional>

#include "engine/storage/runs/run_file.hpp"

namespace heuriscope {

/// Where the best cost changes, and the end.
std::vector<CurvePoint> gainsOf(const Curve& curve);

/// At most `most` of them, the first and the last among them.
template <class Item>
std::vector<Item> evenlyThinned(std::vector<Item> all, std::size_t most) {
    if (all.size() <= most) return all;
    std::vector<Item> kept(most);
    for (std::size_t at = 0; at < most; ++at) kept[at] = all[at * (all.size() - 1) / (most - 1)];
    return kept;
}

/// The lower quartile, median and upper quartile of the best costs at one place along the curves.
struct Quartiles {
    double at = 0;
    double lower = 0;
    double median = 0;
    double upper = 0;
};

/// At up to `places` places, from where all have begun to where the last ends. One that has ended keeps its
/// last cost. One with no value yet counts as +∞, and places with such a median are left out. `along` gives a
/// point's place.
std::vector<Quartiles> quartilesOf(const std::vector<Repeat>& repeats, int places,
                                   const std::function<double(const CurvePoint&)>& along);

}  // namespace heuriscope
