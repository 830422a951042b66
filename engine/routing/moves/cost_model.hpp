// What a search must know to evaluate a route, and the choice of specialised code that follows from it.
#pragma once

#include <type_traits>

#include "engine/device/device.hpp"
#include "engine/routing/moves/metrics.hpp"

namespace heuriscope {

enum class Shape {
    length,    ///< Symmetric TSP: an edge costs the same wherever it is.
    latency,   ///< Symmetric MLP.
    directed,  ///< The general case: asymmetric distances, or several customers at a city.
};

template <class Metric, Shape kShapeOfCosts>
struct Costs {
    static constexpr Shape kShape = kShapeOfCosts;
    /// Counting customers would cost an asymmetric table a fifth of its speed, so that never has to.
    static constexpr bool kMayCountCustomers =
        kShape == Shape::directed && !std::is_same_v<Metric, TableMetric>;

    Metric distance;
    EdgeWeights weights;
    int size = 0;

    [[nodiscard]] HS_PORTABLE int slope() const {
        if constexpr (kShape == Shape::directed) {
            return weights.slope;
        } else {
            return kShape == Shape::latency ? 1 : 0;
        }
    }

    /// Of the edge that follows that many customers.
    [[nodiscard]] HS_PORTABLE int weight(int served) const {
        return kShape == Shape::length ? 1 : weights.first - slope() * served;
    }
};

enum class MetricKind { grid, table, rule };

/// A problem's distances in a device's memory.
struct CostModel {
    MetricKind kind = MetricKind::rule;
    Shape shape = Shape::length;
    EdgeWeights weights;
    int size = 0;
    GridMetric grid;
    TableMetric table;
    RuleMetric rule;

    /// The model is itself a metric, for code that is not worth compiling for each of the three.
    HS_PORTABLE_COLD Cost operator()(City from, City to) const {
        if (kind == MetricKind::table) return table(from, to);
        return kind == MetricKind::grid ? grid(from, to) : rule(from, to);
    }

    /// Calls `visitor` with the fastest Costs type that fits, of eight.
    template <class Visitor>
    void visit(Visitor visitor) const {
        if (kind == MetricKind::grid) return visitSymmetric(grid, visitor);
        if (kind == MetricKind::table) return visitAny(table, visitor);
        visitAny(rule, visitor);
    }

    /// Of three, with the model as the metric.
    template <class Visitor>
    void visitByShape(Visitor visitor) const {
        visitAny(*this, visitor);
    }

private:
    template <class Metric, class Visitor>
    void visitSymmetric(const Metric& metric, Visitor& visitor) const {
        if (shape == Shape::length) return visitor(Costs<Metric, Shape::length>{metric, weights, size});
        visitor(Costs<Metric, Shape::latency>{metric, weights, size});
    }

    template <class Metric, class Visitor>
    void visitAny(const Metric& metric, Visitor& visitor) const {
        if (shape == Shape::directed) return visitor(Costs<Metric, Shape::directed>{metric, weights, size});
        visitSymmetric(metric, visitor);
    }
};

/// Whether a metric can represent the problem exactly. The rule always can.
bool canUse(MetricKind kind, const RoutingProblem& problem);

/// The fastest metric for this problem on this kind of device.
MetricKind fastestMetric(const RoutingProblem& problem, Backend backend);

/// Reads the problem's own cities by its rule, so it serves only the host, and only while the problem lives.
CostModel hostCostModel(const RoutingProblem& problem);

CostModel uploadCostModel(const RoutingProblem& problem, MetricKind kind, Device& device);

}  // namespace heuriscope
