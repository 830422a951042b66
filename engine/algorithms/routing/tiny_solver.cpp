#include "engine/algorithms/routing/tiny_solver.hpp"

#include <algorithm>
#include <numeric>

#include "engine/algorithms/routing/host_route.hpp"

namespace heuriscope {
namespace {

class TinySolver final : public Solver {
public:
    explicit TinySolver(const SolverSetup& setup) : parameters_(setup.parameters) {
        const RoutingProblem& problem = setup.routing();
        Tour forwards(problem.size());
        std::iota(forwards.begin(), forwards.end(), kDepot);
        Tour backwards = forwards;
        std::reverse(backwards.begin() + 1, backwards.end());
        const bool turn = problem.evaluate(backwards).real < problem.evaluate(forwards).real;
        answer_.best = answer_.current = turn ? backwards : forwards;
        answer_.bestCost = problem.hasMissingRoads()
                               ? HostRoute(problem, answer_.best).cost()
                               : std::llround(problem.evaluate(answer_.best).real * problem.scale());
        answer_.finished = true;
    }

    Slice advance(int /*iterations*/) override { return answer_; }
    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }

private:
    ParameterValues parameters_;
    Slice answer_;
};

}  // namespace

std::unique_ptr<Solver> makeTinySolver(const SolverSetup& setup) {
    return std::make_unique<TinySolver>(setup);
}

}  // namespace heuriscope
