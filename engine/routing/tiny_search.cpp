#include "engine/routing/tiny_search.hpp"

#include <algorithm>
#include <numeric>

#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/moves/host_route.hpp"

namespace heuriscope {

std::unique_ptr<Search> makeTinySearch(const SearchSetup& setup) {
    const auto& problem = setup.problem.get<RoutingProblem>();
    Tour forwards(problem.size());
    std::iota(forwards.begin(), forwards.end(), kDepot);
    Tour backwards = forwards;
    std::reverse(backwards.begin() + 1, backwards.end());
    const Tour& best =
        problem.evaluate(backwards).real < problem.evaluate(forwards).real ? backwards : forwards;
    const Cost cost = problem.hasMissingRoads() ? HostRoute(problem, best).cost()
                                                : std::llround(problem.evaluate(best).real * problem.scale());
    return std::make_unique<FixedResult>(Slice{{}, cost, {best}, best, true}, setup.parameters);
}

}  // namespace heuriscope
