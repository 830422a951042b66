#include "engine/problem/routing_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace heuriscope {
namespace {

// Leaves room in 63 bits for the few terms of a gain, each as large as a whole cost.
constexpr double kLargestCost = 0x1p60;
constexpr double kLargestExactDistance = 0x1p52;
// Fixed-point distances stay within 32 bits, so that they fit a distance table.
constexpr double kLargestFixedPointDistance = 0x1p30;

double boundDistances(const Instance& instance) {
    constexpr double kHalfWayRoundTheEarth = 20040;
    if (instance.norm == Norm::matrix) return *std::ranges::max_element(instance.weights);
    if (isGeographic(instance.norm)) return kHalfWayRoundTheEarth * (instance.norm == Norm::geom ? 1000 : 1);
    const Bounds box = boundsOf(instance.points);
    return unroundedDistance(instance.norm, box.low, box.high);
}

bool isWholeMatrix(const Instance& instance) {
    return instance.norm == Norm::matrix &&
           std::ranges::all_of(instance.weights, [](double weight) { return weight == std::floor(weight); });
}

}  // namespace

std::string ObjectiveValue::text() const {
    return whole ? std::to_string(*whole) : fmt::format("{:.12g}", real);
}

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
    distanceBound_ = rounded(distance_.rounding, boundDistances(*instance_));

    const double edgesCounted = static_cast<double>(size()) * (isLatency() ? size() : 1);
    const double room = std::min(kLargestCost / edgesCounted, kLargestExactDistance);
    if (distanceBound_ > room) {
        throw InputError(fmt::format(
            "{}: distances of up to {:g} would overflow 64-bit {} costs; scale them down to {:.3g} or less",
            instance_->name, distanceBound_, nameIn(kObjectiveNames, objective_), room));
    }
    if (!wholeDistances_ && distanceBound_ > 0) {
        constexpr double kFinestScale = 0x1p500;
        const double largestScale = std::min(room, kLargestFixedPointDistance) / distanceBound_;
        scale_ = std::exp2(std::floor(std::log2(std::min(largestScale, kFinestScale))));
    }
}

EdgeWeights RoutingProblem::edgeWeights() const {
    if (!isLatency()) return {1, 0};
    // A path is a closed route whose last edge counts zero times.
    return {objective_ == Objective::mlpTour ? size() : size() - 1, 1};
}

ObjectiveValue RoutingProblem::evaluate(const Tour& tour) const {
    const EdgeWeights weight = edgeWeights();
    double real = 0;
    std::int64_t whole = 0;
    for (int edge = 0; edge < size(); ++edge) {
        const double length = distance_(tour[edge], tour[(edge + 1) % size()]);
        real += weight(edge) * length;
        whole += weight(edge) * static_cast<std::int64_t>(length);
    }
    if (wholeDistances_) return {static_cast<double>(whole), whole};
    return {real, std::nullopt};
}

std::vector<double> RoutingProblem::arrivalTimes(const Tour& tour) const {
    std::vector<double> times(tour.size() + 1);
    for (int edge = 0; edge < size(); ++edge) {
        times[edge + 1] = times[edge] + distance_(tour[edge], tour[(edge + 1) % size()]);
    }
    return times;
}

}  // namespace heuriscope
