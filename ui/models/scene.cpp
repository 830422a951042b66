#include "ui/models/scene.hpp"

#include "engine/algorithms/registry.hpp"
#include "engine/io/instance_loader.hpp"

namespace heuriscope::ui {

std::shared_ptr<const LoadedInstance> loadForDisplay(const std::string& source) {
    if (namesFunction(source))
        return std::make_shared<LoadedInstance>(LoadedInstance{FunctionName::parse(source).text()});
    const auto instance = loadInstance(source);
    // An instance that no objective can hold is refused here, before it replaces the one on show.
    const RoutingProblem leastDemanding(instance, Objective::tsp);
    return std::make_shared<LoadedInstance>(LoadedInstance{
        source, instance, layOut(*instance), referencesFor(*instance), leastDemanding.isSymmetric()});
}

std::shared_ptr<const Scene> makeScene(const RunSpec& spec, std::shared_ptr<const LoadedInstance> loaded) {
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    if (!loaded->instance)
        return std::make_shared<Scene>(
            Scene{std::move(loaded), loadProblem(spec), {}, algorithm.evolvesPopulation});
    RoutingProblem problem = makeProblem(spec, loaded->instance);
    auto reference = referenceFor(problem, loaded->references);
    return std::make_shared<Scene>(Scene{std::move(loaded), std::move(problem), std::move(reference),
                                         algorithm.evolvesPopulation, algorithm.hasSwarm});
}

}  // namespace heuriscope::ui
