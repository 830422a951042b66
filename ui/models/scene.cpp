#include "ui/models/scene.hpp"

#include <atomic>

#include "engine/algorithms/registry.hpp"
#include "engine/io/instance_loader.hpp"

namespace heuriscope::ui {

std::shared_ptr<const LoadedInstance> loadForDisplay(const std::string& source) {
    return prepareForDisplay(source, namesFunction(source) ? nullptr : loadInstance(source));
}

std::shared_ptr<const LoadedInstance> prepareForDisplay(const std::string& source,
                                                        const std::shared_ptr<const Instance>& instance,
                                                        std::optional<std::uint64_t> lineage) {
    static std::atomic<std::uint64_t> lineages = 0;
    if (!instance)
        return std::make_shared<LoadedInstance>(LoadedInstance{FunctionName::parse(source).text()});
    // An instance that no objective can hold is refused here, before it replaces the one on show.
    const RoutingProblem leastDemanding(instance, Objective::tsp);
    return std::make_shared<LoadedInstance>(
        LoadedInstance{source, instance, layOut(*instance), referencesFor(*instance),
                       leastDemanding.isSymmetric(), lineage.value_or(++lineages)});
}

std::shared_ptr<const Scene> makeScene(const RunSpec& spec, std::shared_ptr<const LoadedInstance> loaded,
                                       std::shared_ptr<const Snapshot> parent) {
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    Problem problem = loaded->instance ? Problem(makeProblem(spec, loaded->instance)) : loadProblem(spec);
    validateStart(spec, problem);
    auto reference = loaded->instance ? referenceFor(*problem.routing(), loaded->references) : std::nullopt;
    return std::make_shared<Scene>(Scene{std::move(loaded), std::move(problem), std::move(reference),
                                         algorithm.evolvesPopulation, algorithm.hasSwarm, spec.start,
                                         std::move(parent)});
}

}  // namespace heuriscope::ui
