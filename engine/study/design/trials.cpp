#include "engine/study/design/trials.hpp"

#include "engine/algorithms/registry.hpp"
#include "engine/study/design/speedup_plan.hpp"
#include "engine/study/design/sweep_plan.hpp"
#include "engine/study/design/tuning_race.hpp"

namespace heuriscope {

const Outcome* findRun(const Outcomes& outcomes, const std::string& key) {
    const auto found = outcomes.find(key);
    return found != outcomes.end() && found->second.ran() ? &found->second : nullptr;
}

double valueOf(const Outcome& outcome, Measure measure) {
    if (!outcome.ran()) return NAN;
    switch (measure) {
        case Measure::cost: return signedAsIn(outcome.spec, measure, outcome.cost);
        case Measure::gap: return 100 * (outcome.cost - outcome.bestKnown) / outcome.bestKnown;
        case Measure::seconds: return outcome.seconds;
        case Measure::iterations: return static_cast<double>(outcome.iterations);
        case Measure::evaluations: return static_cast<double>(outcome.evaluations);
        case Measure::length: return outcome.length;
        case Measure::latency: break;
    }
    return outcome.latency;
}

std::vector<CurvePoint> fallingCurveOf(const Outcome& outcome) {
    return outcome.spec.maximises() ? mirrored(outcome.curve) : outcome.curve;
}

double signedAsIn(const RunSpec& spec, Measure measure, double figure) {
    return measure == Measure::cost && spec.maximises() ? 0 - figure : figure;
}

bool mayShareDevice(const Study& study, const RunSpec& spec) {
    const Algorithm& algorithm = findAlgorithm(spec.algorithm);
    return !spec.stop.seconds && spec.stop != StopRules{} &&
           std::ranges::count(study.measures, Measure::seconds) == 0 && spec.devices == study.spec.devices &&
           asksForOneLocalDevice(spec) && !algorithm.isAsynchronous(algorithm.complete(spec.parameters));
}

std::vector<Trial> trialsOf(const Study& study, const Outcomes& outcomes) {
    if (study.kind == StudyKind::speedup) return SpeedupPlan(study).trials(outcomes);
    return study.kind == StudyKind::sweep ? SweepPlan(study).trials() : TuningRace(study, outcomes).trials;
}

double estimateSeconds(const Study& study, double secondsPerIteration) {
    if (study.kind == StudyKind::tuning) return study.budget;
    if (study.leavesAlgorithmOpen())
        return estimateSeconds(study.withAlgorithm(candidatesFor(study).front()->name), secondsPerIteration);
    const StopRules stop = withDefaultStop(study.spec, 1).stop;
    double iterations =
        static_cast<double>(stop.iterations.value_or(stop.seconds || stop.evaluations ? INT64_MAX : 1000));
    if (stop.evaluations) {
        const ParameterValues given = findAlgorithm(study.spec.algorithm).complete(study.spec.parameters);
        const std::int64_t perIteration = parseInteger(given.text("population")).value_or(100);
        iterations =
            std::min(iterations, static_cast<double>(*stop.evaluations) / static_cast<double>(perIteration));
    }
    const double each = std::min(stop.seconds.value_or(HUGE_VAL), iterations * secondsPerIteration);
    if (study.kind == StudyKind::speedup) return each * SpeedupPlan(study).runsOfOneCore();
    double runs = static_cast<double>(study.allInstances().size()) * study.seeds;
    for (const Factor& factor : study.factors) runs *= static_cast<double>(factor.levels.size());
    return each * runs;
}

}  // namespace heuriscope
