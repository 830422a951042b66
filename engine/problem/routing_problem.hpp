#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/problem/cost.hpp"
#include "engine/problem/instance.hpp"

namespace heuriscope {

/// An objective's value as users see it. Whole values keep all 64 bits, which a double would not.
struct ObjectiveValue {
    double real = 0;
    std::optional<std::int64_t> whole;

    [[nodiscard]] std::string text() const;
};

/// How many times an objective counts the edge that leaves a given position of the route.
struct EdgeWeights {
    int first = 1;
    int slope = 0;

    HS_PORTABLE int operator()(int edge) const { return first - slope * edge; }
};

/// An instance with an objective and a rounding rule. Cheap to copy.
class RoutingProblem {
public:
    /// Without `rounding`, the file's rule applies. Throws InputError if costs could overflow.
    RoutingProblem(std::shared_ptr<const Instance> instance, Objective objective,
                   std::optional<Rounding> rounding = std::nullopt);

    [[nodiscard]] const Instance& instance() const { return *instance_; }
    [[nodiscard]] int size() const { return instance_->size; }
    [[nodiscard]] Objective objective() const { return objective_; }
    [[nodiscard]] bool isLatency() const { return objective_ != Objective::tsp; }
    [[nodiscard]] bool isSymmetric() const { return symmetric_; }
    [[nodiscard]] const DistanceRule& distance() const { return distance_; }
    [[nodiscard]] EdgeWeights edgeWeights() const;

    [[nodiscard]] bool hasWholeDistances() const { return wholeDistances_; }
    /// 1 when distances are whole; otherwise the power of two that turns them into fixed point.
    [[nodiscard]] double scale() const { return scale_; }
    /// No distance exceeds this.
    [[nodiscard]] double distanceBound() const { return distanceBound_; }

    [[nodiscard]] ObjectiveValue evaluate(const Tour& tour) const;
    /// The distance travelled on reaching each position, ending with the return to the depot.
    [[nodiscard]] std::vector<double> arrivalTimes(const Tour& tour) const;

private:
    std::shared_ptr<const Instance> instance_;
    Objective objective_;
    DistanceRule distance_;
    bool symmetric_;
    bool wholeDistances_ = true;
    double distanceBound_ = 0;
    double scale_ = 1;
};

}  // namespace heuriscope
