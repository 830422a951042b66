#include "engine/routing/bounds/node_space.hpp"

#include <cmath>
#include <span>

#include "engine/routing/construction.hpp"

namespace heuriscope {
namespace {

struct LocatedCity {
    NodeSpace::Site site;
    City city;
};

Point pointAt(const NodeSpace::Site& site) {
    return {site[0], site[1], site[2]};
}

NodeSpace::Box boxAround(std::span<const LocatedCity> cities) {
    NodeSpace::Box box{cities.front().site, cities.front().site};
    for (const LocatedCity& located : cities) {
        for (int axis = 0; axis < 3; ++axis) {
            box.low[axis] = std::min(box.low[axis], located.site[axis]);
            box.high[axis] = std::max(box.high[axis], located.site[axis]);
        }
    }
    return box;
}

int longestAxis(const NodeSpace::Box& box) {
    const NodeSpace::Site sides{box.high[0] - box.low[0], box.high[1] - box.low[1], box.high[2] - box.low[2]};
    return static_cast<int>(std::ranges::max_element(sides) - sides.begin());
}

double scaleFor(double longestDistance) {
    constexpr int kFinest = 900;
    if (longestDistance <= 0) return 1;
    return std::ldexp(1, std::min(std::ilogb(kLongestLength) - 1 - std::ilogb(longestDistance), kFinest));
}

double angleErrorOf(const Instance& instance) {
    constexpr double kOfInverses = 2e-7;  // Inverse sines and cosines lose half their digits at 0 and at π.
    const double ofOneDegree = instance.norm == Norm::geo ? 4e-9 : 1e-16;  // GEO's π has seven digits.
    const auto [low, high] = boundsOf(instance.points);
    return kOfInverses + 4 * ofOneDegree * (1 + std::max({-low.x, -low.y, high.x, high.y}));
}

}  // namespace

NodeSpace::NodeSpace(const RoutingProblem& problem, const HostThreads& threads)
    : problem_(problem.withoutAmendments()),
      scale_(scaleFor(problem_.distanceBound())),
      leaves_(static_cast<int>(std::bit_ceil(static_cast<unsigned>((size() + kLeafNodes - 1) / kLeafNodes)))),
      cities_(size()),
      sites_(size()),
      boxes_(cells()),
      axes_(cells()) {
    if (problem_.distance().norm == Norm::matrix) {
        cities_ = nearestNeighbourTour(problem_, threads.cancel);
    } else {
        arrange(threads);
    }
    if (const Norm norm = problem_.distance().norm; isGeographic(norm)) {
        radius_ = unroundedDistance(norm, {0, 0}, {0, 90}) / (std::numbers::pi / 2);
        angleError_ = angleErrorOf(problem_.instance());
    }
}

void NodeSpace::arrange(const HostThreads& threads) {
    std::vector<LocatedCity> all(size());
    threads.forEach(size(), [&](City city) { all[city] = {locate(problem_.instance(), city), city}; });
    const auto split = [&](Cell cell) {
        if (isEmpty(cell)) return;
        const std::span own(all.begin() + firstOf(cell), all.begin() + endOf(cell));
        boxes_[cell] = boxAround(own);
        const int axis = longestAxis(boxes_[cell]);
        axes_[cell] = static_cast<std::uint8_t>(axis);
        // A total order, so that every standard library gives the same.
        const auto isBefore = [axis](const LocatedCity& a, const LocatedCity& b) {
            return a.site[axis] < b.site[axis] || (a.site[axis] == b.site[axis] && a.city < b.city);
        };
        if (isLeaf(cell)) return std::sort(own.begin(), own.end(), isBefore);
        std::nth_element(own.begin(), own.begin() + (endOf(2 * cell) - firstOf(cell)), own.end(), isBefore);
    };
    constexpr int kLeavesOfBatch = 256;
    for (Cell first = 1; first <= leaves_; first *= 2) {
        threads.forEach(
            first, [&](int at) { split(first + at); }, std::max(1, kLeavesOfBatch >> heightOf(first)));
    }
    threads.forEach(size(), [&](Node node) {
        sites_[node] = all[node].site;
        cities_[node] = all[node].city;
    });
}

Length NodeSpace::lengthOf(double distance) const {
    return static_cast<Length>(std::min(distance, problem_.distanceBound()) * scale_);
}

Length NodeSpace::length(Node from, Node to) const {
    const DistanceRule& rule = problem_.distance();
    if (rule.norm == Norm::matrix || isGeographic(rule.norm))
        return lengthOf(rule(cities_[from], cities_[to]));
    return lengthOf(
        rounded(rule.rounding, unroundedDistance(rule.norm, pointAt(sites_[from]), pointAt(sites_[to]))));
}

/// Norms and roundings are monotonic in floating point too, so a plane's bound needs no margin.
Length NodeSpace::leastLength(Node from, Cell cell) const {
    const DistanceRule& rule = problem_.distance();
    if (rule.norm == Norm::matrix) return 0;
    const Site& site = sites_[from];
    const Site nearest = boxes_[cell].nearestTo(site);
    if (!isGeographic(rule.norm))
        return lengthOf(
            rounded(rule.rounding, unroundedDistance(rule.norm, pointAt(site), pointAt(nearest))));
    const double angle = 2 * std::asin(std::min(std::sqrt(squareBetween(site, nearest)) / 2, 1.0));
    return lengthOf(rounded(rule.rounding, radius_ * std::max(angle - angleError_, 0.0)));
}

}  // namespace heuriscope
