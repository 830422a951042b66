#include "engine/problems/routing/routing_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace heuriscope {
namespace {

// Leaves room in 63 bits for the few terms of a gain, each as large as a whole cost.
constexpr double kLargestCost = 0x1p60;
constexpr double kLargestExactDistance = 0x1p52;
// Fixed-point distances stay within 32 bits, so that they fit a distance table.
constexpr double kLargestFixedPointDistance = 0x1p30;

double boundDistances(const Instance& instance) {
    constexpr double kHalfWayRoundTheEarth = 20040;
    if (instance.norm == Norm::matrix) return longestRoad(instance);
    if (isGeographic(instance.norm)) return kHalfWayRoundTheEarth * (instance.norm == Norm::geom ? 1000 : 1);
    const Bounds box = boundsOf(instance.points);
    return unroundedDistance(instance.norm, box.low, box.high);
}

/// The median over the cities of a matrix's shortest edge, or of the distance to the next city in the file.
double typicalDistance(const DistanceRule& distance) {
    std::vector<double> samples;
    for (City from = 0; from < distance.size; ++from) {
        double shortest = kNoRoad;
        for (int step = 1; step <= (distance.norm == Norm::matrix ? distance.size : 1); ++step) {
            if (const double length = distance(from, (from + step) % distance.size); length > 0)
                shortest = std::min(shortest, length);
        }
        if (shortest < kNoRoad) samples.push_back(shortest);
    }
    if (samples.empty()) return kNoRoad;
    std::ranges::nth_element(samples, samples.begin() + std::ssize(samples) / 2);
    return samples[samples.size() / 2];
}

bool isWholeMatrix(const Instance& instance) {
    return instance.norm == Norm::matrix &&
           std::ranges::all_of(instance.weights, [](double weight) { return weight == std::floor(weight); });
}

}  // namespace

RoutingProblem::RoutingProblem(std::shared_ptr<const Instance> instance, Objective objective,
                               std::optional<Rounding> rounding)
    : instance_(std::move(instance)),
      objective_(objective),
      distance_{instance_->norm, rounding.value_or(instance_->rounding), instance_->size,
                instance_->points.data(), instance_->weights.data()},
      symmetric_(heuriscope::isSymmetric(*instance_)) {
    // Every rounding leaves a whole matrix as it is; one name for them all lets the catalogue match.
    const bool wholeMatrix = isWholeMatrix(*instance_);
    if (wholeMatrix) distance_.rounding = Rounding::none;
    wholeDistances_ = wholeMatrix || distance_.rounding != Rounding::none;
    const std::vector<double>& weights = instance_->weights;
    noRoadFrom_ = findNoRoad(*instance_);
    double longest = rounded(distance_.rounding, boundDistances(*instance_));
    if (noRoadFrom_ && longest == 0) longest = 1;

    // One missing road must cost more than any route without one. Where 64 bits cannot hold that, it still
    // costs twice any route's length.
    const double cities = size();
    const double asWritten = noRoadFrom_ && std::ranges::count(weights, kNoRoad) == 0
                                 ? rounded(distance_.rounding, *noRoadFrom_)
                                 : kNoRoad;
    const double wanted =
        !noRoadFrom_ ? longest : std::min(asWritten, longest * cities * (isLatency() ? cities : 2));
    const double needed = std::min(wanted, longest * cities * 2);
    const double room = std::min(kLargestCost / (cities * (isLatency() ? cities : 1)), kLargestExactDistance);
    if (needed > room) {
        throw InputError(fmt::format(
            "{}: distances of up to {:g} would overflow 64-bit {} costs; scale them down to {:.3g} or less",
            instance_->name, longest, nameIn(kObjectiveNames, objective_), room * longest / needed));
    }
    if (!wholeDistances_ && longest > 0) {
        constexpr double kFinestScale = 0x1p500;
        constexpr double kFewestSteps = 0x1p10;
        constexpr double kAmpleSteps = 0x1p24;
        const double typical = isGeographic(instance_->norm) ? kNoRoad : typicalDistance(distance_);
        hasOutliers_ = typical * kLargestFixedPointDistance / longest < kFewestSteps;
        const double fineEnough = hasOutliers_ ? kAmpleSteps / typical : kLargestFixedPointDistance / longest;
        scale_ = std::exp2(std::floor(std::log2(std::min({fineEnough, room / needed, kFinestScale}))));
    }
    distanceBound_ = std::min(wanted, std::floor(room) / scale_);
}

RoutingProblem RoutingProblem::contractedTo(const std::vector<City>& cities, std::vector<int> stops) const {
    auto fewer = std::make_shared<Instance>();
    fewer->name = instance_->name;
    fewer->size = static_cast<int>(cities.size());
    fewer->norm = instance_->norm;
    for (const City from : cities) {
        if (fewer->norm != Norm::matrix) fewer->points.push_back(instance_->points[from]);
        for (std::size_t to = 0; fewer->norm == Norm::matrix && to < cities.size(); ++to)
            fewer->weights.push_back(distance_(from, cities[to]));
    }
    // The scale stays, so that costs compare.
    RoutingProblem contracted = *this;
    contracted.distance_ = {fewer->norm, distance_.rounding, fewer->size, fewer->points.data(),
                            fewer->weights.data()};
    contracted.instance_ = std::move(fewer);
    contracted.stopsAwayFromDepot_ = std::reduce(stops.begin() + 1, stops.end());
    contracted.stops_ = std::make_shared<const std::vector<int>>(std::move(stops));
    return contracted;
}

std::string RoutingProblem::fingerprint() const {
    return fmt::format("{:016x} {} {}", heuriscope::fingerprint(*instance_),
                       nameIn(kObjectiveNames, objective_), nameIn(kRoundingNames, distance_.rounding));
}

Cost RoutingProblem::costOfTarget(double target) const {
    // In fixed point each edge may be half a unit long, which must not hide a route that is on target.
    const double cities = size();
    const double slack = wholeDistances_ ? 0 : cities * (isLatency() ? cities + 1 : 2) / 4;
    return static_cast<Cost>(std::min(target * scale_ + slack, 0x1p62));
}

EdgeWeights RoutingProblem::edgeWeights() const {
    if (!isLatency()) return {1, 0};
    // A path is a closed route whose last edge counts zero times.
    return {stopsAwayFromDepot_ + (objective_ == Objective::mlpTour ? 1 : 0), 1,
            stops_ ? stops_->data() : nullptr};
}

ObjectiveValue RoutingProblem::evaluate(const Tour& tour) const {
    const EdgeWeights weight = edgeWeights();
    // The wider sum holds whole costs exactly, and gives a tour and its reverse one value.
    static_assert(std::numeric_limits<long double>::digits >= 62);
    long double cost = 0;
    for (int edge = 0, served = 0; edge < size(); ++edge) {
        const City next = tour[(edge + 1) % size()];
        if (weight(served) > 0)
            cost += static_cast<long double>(weight(served)) * distance_(tour[edge], next);
        served += weight.customersAt(next);
    }
    if (wholeDistances_ && cost <= kLargestCost)
        return {static_cast<double>(cost), static_cast<std::int64_t>(cost)};
    return {static_cast<double>(cost), std::nullopt};
}

std::vector<double> RoutingProblem::arrivalTimes(const Tour& tour) const {
    std::vector<double> times(tour.size() + 1);
    for (int edge = 0; edge < size(); ++edge) {
        const double length = distance_(tour[edge], tour[(edge + 1) % size()]);
        times[edge + 1] = times[edge] + (length < kNoRoad ? length : distanceBound_);
    }
    return times;
}

}  // namespace heuriscope
