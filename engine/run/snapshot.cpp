#include "engine/run/snapshot.hpp"

namespace heuriscope {

void Snapshot::evaluateBest(const Problem& problem) {
    const FunctionProblem* function = problem.function();
    if (function == nullptr) {
        bestCost = problem.routing()->evaluate(best);
        return;
    }
    const double score = x.empty() ? std::nan("") : function->score(x);
    bestCost = {function->valueOfScore(score), {}};
    if (function->leastValue()) error = score;
}

}  // namespace heuriscope
