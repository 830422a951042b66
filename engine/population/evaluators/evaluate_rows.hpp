#pragma once

#include "engine/core/evaluator.hpp"

namespace heuriscope {

/// The costs of individuals on the host, outside any generation. The rows get whatever the evaluator writes.
inline std::vector<Cost> evaluateRows(Evaluator& evaluator, Device& device, const GeneFormat& format,
                                      std::vector<std::byte>& rows) {
    std::vector<Cost> costs(rows.size() / format.rowBytes, kUnevaluated);
    GeneBatch batch{format, static_cast<int>(costs.size()), rows.data(), costs.data()};
    if (!evaluator.runsOnGpu()) {
        evaluator.evaluate(batch);
        return costs;
    }
    batch.rows = device.upload("upload population", rows);
    batch.costs = device.upload("upload costs", costs);
    evaluator.evaluate(batch);
    device.copy("copy population", rows.data(), batch.rows, rows.size());
    device.copy("copy population", costs.data(), batch.costs, costs.size());
    device.release(batch.rows);
    device.release(batch.costs);
    return costs;
}

}  // namespace heuriscope
