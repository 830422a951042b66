#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/problem.hpp"
#include "engine/problems/routing/instance.hpp"

namespace heuriscope {

/// How many times an objective counts an edge, given how many customers were served before it.
struct EdgeWeights {
    int first = 1;
    int slope = 0;
    const int* customers = nullptr;  ///< At each city; null for one at each.

    HS_PORTABLE int operator()(int served) const { return first - slope * served; }
    [[nodiscard]] HS_PORTABLE int customersAt(City city) const {
        return customers != nullptr ? customers[city] : 1;
    }
};

inline constexpr std::string_view kEndOfRoundTrip =
    "a round trip ends at its depot; an end goes with the objective tsp-path or mlp-path";

struct RouteEnds {
    City depot = kDepot;
    std::optional<City> end = {};  ///< The last stop of an open route. Without it, any city may be.
};

/// An instance with an objective, a rounding rule and its routes' ends. Cheap to copy.
class RoutingProblem final : public ProblemDefinition {
public:
    /// Without `rounding`, the file's rule applies. Throws InputError if costs could overflow, or if no
    /// route could have these ends and the instance's fixed edges.
    RoutingProblem(std::shared_ptr<const Instance> instance, Objective objective,
                   std::optional<Rounding> rounding = std::nullopt, RouteEnds ends = {});

    /// The same problem on some of its cities, depot first, each of which stands for a number of stops.
    [[nodiscard]] RoutingProblem contractedTo(const std::vector<City>& cities, std::vector<int> stops) const;
    /// A plain problem at the same scale, whose city k is entered at `entries[k]` and left at `exits[k]`.
    /// Only a matrix can tell those apart. There are no amendments, or one for each city.
    [[nodiscard]] RoutingProblem restatedOn(const std::vector<City>& entries, const std::vector<City>& exits,
                                            std::vector<Amendment> amendments) const;
    /// Its dummies are then cities like those at whose places they stand.
    [[nodiscard]] RoutingProblem withoutAmendments() const;

    [[nodiscard]] ProblemKind kind() const override { return ProblemKind::routing; }
    [[nodiscard]] std::string name() const override { return instance_->name; }
    [[nodiscard]] int dimension() const override { return size() - 1; }
    [[nodiscard]] std::string fingerprint() const override;
    [[nodiscard]] bool isValid(const Solution& solution) const override {
        return faultOf(solution.tour).empty();
    }
    [[nodiscard]] ObjectiveValue evaluate(const Solution& solution) const override {
        return evaluate(solution.tour);
    }
    [[nodiscard]] CostScale costScale() const override { return {1 / scale_}; }
    [[nodiscard]] bool hasExactCosts() const override {
        return wholeDistances_ && !noRoadFrom_ && !mayNeedLinks();
    }
    [[nodiscard]] Cost costOfTarget(double target) const override;

    [[nodiscard]] const Instance& instance() const { return *instance_; }
    [[nodiscard]] int size() const { return instance_->size; }
    [[nodiscard]] Objective objective() const { return objective_; }
    [[nodiscard]] bool isLatency() const {
        return objective_ == Objective::mlpTour || objective_ == Objective::mlpPath;
    }
    [[nodiscard]] bool isOpen() const { return heuriscope::isOpen(objective_); }
    [[nodiscard]] City depot() const { return ends_.depot; }
    [[nodiscard]] std::optional<City> end() const { return ends_.end; }
    [[nodiscard]] bool hasFixedEdges() const { return !instance_->fixedEdges.empty(); }
    /// Whether searches take it as it is. Any other needs a Reformulation.
    [[nodiscard]] bool isPlain() const { return depot() == kDepot && !end() && !mayNeedLinks(); }
    [[nodiscard]] bool isSymmetric() const { return symmetric_; }
    [[nodiscard]] const DistanceRule& distance() const { return distance_; }
    [[nodiscard]] EdgeWeights edgeWeights() const;

    [[nodiscard]] bool hasAmendments() const { return amendments_ != nullptr; }
    [[nodiscard]] Amendment amendment(City city) const {
        return amendments_ ? (*amendments_)[city] : Amendment{};
    }
    /// The dummy of that role, if it has one.
    [[nodiscard]] std::optional<City> freeEnd() const { return freeEnd_; }

    [[nodiscard]] bool hasWholeDistances() const { return wholeDistances_; }
    /// 1 when distances are whole; otherwise the power of two that turns them into fixed point.
    [[nodiscard]] double scale() const { return scale_; }
    /// No distance exceeds this. A search counts a missing road as this long.
    [[nodiscard]] double distanceBound() const { return distanceBound_; }
    [[nodiscard]] double boundedDistance(City from, City to) const {
        return std::fmin(distance_(from, to), distanceBound_);
    }

    /// Whether the matrix has kNoRoad, or one large number that stands for it.
    [[nodiscard]] bool hasMissingRoads() const { return noRoadFrom_.has_value(); }
    [[nodiscard]] bool isMissingRoad(City from, City to) const {
        return noRoadFrom_ && distance_(from, to) >= *noRoadFrom_;
    }
    /// Whether a few far cities or long edges made the scale finer than the longest distance would have.
    [[nodiscard]] bool hasOutliers() const { return hasOutliers_; }

    /// Why it is none of this problem's routes, to follow "the tour"; empty if it is one.
    [[nodiscard]] std::string faultOf(const Tour& tour) const;
    /// The same cycle from the depot, and turned round if it is the way back from the end.
    [[nodiscard]] Tour fromDepot(Tour tour) const;
    [[nodiscard]] ObjectiveValue evaluate(const Tour& tour) const;
    /// The distance travelled on reaching each position, ending with the return to the depot. Always finite.
    [[nodiscard]] std::vector<double> arrivalTimes(const Tour& tour) const;

private:
    [[nodiscard]] bool mayNeedLinks() const { return objective_ == Objective::tspPath || hasFixedEdges(); }
    [[nodiscard]] double headroomForLinks(double longest, double bound) const;
    void checkEnds() const;
    void setAmendments(std::vector<Amendment> amendments);

    std::shared_ptr<const Instance> instance_;
    Objective objective_;
    RouteEnds ends_;
    DistanceRule distance_;
    bool symmetric_;
    bool wholeDistances_ = true;
    double distanceBound_ = 0;
    double scale_ = 1;
    std::optional<double> noRoadFrom_;
    bool hasOutliers_ = false;
    std::shared_ptr<const std::vector<int>> stops_;  ///< At each city, if it is contracted.
    int stopsAwayFromDepot_ = instance_->size - 1;
    std::shared_ptr<const std::vector<Amendment>> amendments_;
    std::optional<City> freeEnd_;
};

inline constexpr ProblemClass kSymmetricTsp{
    .name = "the symmetric TSP",
    .contains =
        [](const Problem& problem) {
            const RoutingProblem* routing = problem.as<RoutingProblem>();
            return routing != nullptr && routing->isSymmetric() && !routing->isLatency();
        },
};

}  // namespace heuriscope
