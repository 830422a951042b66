#include "engine/study/files/best_known.hpp"

#include "engine/problems/routing/catalogue.hpp"
#include "engine/storage/runs/problem_loader.hpp"

namespace heuriscope {

void noteBestKnown(Outcome& outcome, const Problem& problem) {
    const RoutingProblem* routing = problem.as<RoutingProblem>();
    if (const auto reference = routing != nullptr ? referenceFor(*routing) : std::nullopt) {
        outcome.bestKnown = static_cast<double>(reference->value);
        outcome.isBestKnownOptimal = reference->optimal;
        outcome.bestKnownSource = reference->source;
    }
}

void noteBestKnown(Outcomes& outcomes) {
    std::map<ProblemChoice, const Outcome*> firstOn;
    for (auto& [key, outcome] : outcomes) {
        if (!outcome.ran() || namesFunction(outcome.spec.instance)) continue;
        const auto [first, isNew] = firstOn.try_emplace(problemChoiceOf(outcome.spec), &outcome);
        outcome.bestKnown = first->second->bestKnown;
        outcome.isBestKnownOptimal = first->second->isBestKnownOptimal;
        outcome.bestKnownSource = first->second->bestKnownSource;
        if (!isNew) continue;
        try {
            // Another instance may have taken the file's place.
            const Problem problem = loadProblem(outcome.spec);
            if (outcome.problem.find(problem->name()) != std::string::npos) noteBestKnown(outcome, problem);
        } catch (const InputError&) {
            continue;
        }
    }
}

}  // namespace heuriscope
