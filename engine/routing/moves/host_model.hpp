#pragma once

#include "engine/device/cpu_device.hpp"
#include "engine/routing/moves/cost_model.hpp"

namespace heuriscope {

/// A problem's distances for the host's own work, whichever device runs the search.
class HostModel {
public:
    /// The problem must outlive the model.
    explicit HostModel(const RoutingProblem& problem)
        : memory_(wholeCpu()),
          model_(uploadCostModel(problem, fastestMetric(problem, Backend::cpu), memory_)) {
        model_.rule = hostCostModel(problem).rule;
    }

    /// With its fastest metric, and with the rule too.
    [[nodiscard]] const CostModel& model() const { return model_; }

    Cost operator()(City from, City to) const {
        if (model_.kind == MetricKind::table) return model_.table(from, to);
        return model_.kind == MetricKind::grid ? model_.grid(from, to) : model_.rule(from, to);
    }

private:
    CpuDevice memory_;
    CostModel model_;
};

}  // namespace heuriscope
