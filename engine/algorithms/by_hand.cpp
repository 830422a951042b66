#include "engine/algorithms/by_hand.hpp"

#include "engine/probes/marked_edges.hpp"

namespace heuriscope {

const Algorithm& byHandAlgorithm() {
    static const Algorithm byHand{
        .name = kByHand,
        .title = "By hand",
        .family = Family::construction,
        .summary = "A person clicked this tour together, and changed it by 2-opt moves.",
        .iteration = "one city added, or one move",
        .evaluation = "Steps",
        .endsByItself = true,
        .parameters = {},
        .probes = {&probeType<MarkedEdges>()},
        .create = [](const SearchSetup&, Device&) -> std::unique_ptr<Search> {
            throw InputError(
                "a tour by hand is made in the window, and cannot be run; start an algorithm from it");
        },
        .problems = kRoutes,
    };
    return byHand;
}

}  // namespace heuriscope
