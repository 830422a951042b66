#pragma once

#include "engine/core/genes.hpp"
#include "engine/device/cpu_device.hpp"
#include "engine/support/interface.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {

/// From a batch of genes to a batch of costs: a test function, a formula, a decoder or a user's objective.
class Evaluator : public Interface {
public:
    /// Gives a cost to each individual that needs one. The search's own thread calls it, and what it throws
    /// passes through. It may improve the genes, and must then say so in `writesGenes`.
    virtual void evaluate(const GeneBatch& batch) = 0;

    /// If so, a batch lies in the GPU's memory, and the work is queued on the GPU's stream. If not, a search
    /// on a GPU copies each batch to the host, and the costs back.
    [[nodiscard]] virtual bool runsOnGpu() const { return false; }
    /// If so, that search copies the genes back too.
    [[nodiscard]] virtual bool writesGenes() const { return false; }
};

/// One that takes individuals singly, on the host. A search on the CPU evaluates each as soon as it is made.
class RowEvaluator : public Evaluator {
public:
    /// Many threads call it at once.
    virtual Cost evaluateRow(const GeneFormat& format, std::byte* genes) const = 0;

    void evaluate(const GeneBatch& batch) final {
        parallelFor(usableCores(), batch.count, [&](int index) {
            if (batch.needsCost(index)) batch.costs[index] = evaluateRow(batch, batch.row(index));
        });
    }
};

}  // namespace heuriscope
