#include "engine/study/runner.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/algorithms/registry.hpp"
#include "engine/run/state/search_changes.hpp"
#include "engine/scripts/script.hpp"
#include "engine/session/engines.hpp"
#include "engine/storage/runs/problem_loader.hpp"
#include "engine/study/design/entries.hpp"
#include "engine/study/design/tuning_space.hpp"
#include "engine/study/files/best_known.hpp"
#include "engine/study/files/instance_paths.hpp"
#include "engine/study/files/own_files.hpp"
#include "engine/study/files/study_text.hpp"
#include "engine/study/report/curves.hpp"
#include "engine/study/scheduler.hpp"
#include "engine/study/study_algorithm.hpp"

namespace heuriscope {
namespace {

/// A construction builds its tour in the set-up, and its iterations only show the steps.
void countSetUpAsSearch(Outcome& outcome, const Snapshot& run) {
    const double building = std::exchange(outcome.setupSeconds, 0);
    outcome.seconds += building;
    for (CurvePoint& point : outcome.curve) point.seconds += building;
    if (run.iterations == 0 && run.stopReason == StopReason::time)
        outcome.refusal = run.spec.algorithm + " had no tour within the time limit; give it a longer one";
}

/// One tour sums differently the other way round, and no rank test may take that for a difference.
double withoutRoundOff(const ObjectiveValue& value) {
    constexpr int kKeptBits = 36;
    if (value.whole || !std::isnormal(value.real)) return value.real;
    const int shift = kKeptBits - std::ilogb(value.real);
    return std::ldexp(std::round(std::ldexp(value.real, shift)), -shift);
}

bool holdsStudy(const std::filesystem::path& folder) {
    return !folder.empty() && Database::recognises(folder / kStudyFileName);
}

/// Reads its instances, and settles what it leaves open.
Revision settledIn(const std::filesystem::path& folder, Study study, ProblemCache& problemOf) {
    study = withScriptVersions(study);
    requireOpened(namesUsedBy(study));
    validate(study);
    study.spec.data = withTextRead(study.spec.data);
    study = withAlgorithmChosen(study, folder);
    study.beganInFormat1 = holdsStudy(folder) && readStudy(folder, false).study.beganInFormat1;
    if (study.beganInFormat1) {
        study = asRunInFormat1(study);
    } else if (study.kind == StudyKind::tuning) {
        const std::vector<std::string> instances = study.allInstances();
        int cities = 0;
        for (const int at : InstanceSplit(study).training) {
            if (const auto* routes = problemOf(study.specWith(instances[at], {})).as<RoutingProblem>())
                cities = std::max(cities, routes->size());
        }
        study = withRangesSettled(study, cities);
    }
    std::vector<std::string> fingerprints;
    std::set<std::string> seen;
    for (const RunSpec& spec : problemsOf(study)) {
        const Problem problem = problemOf(spec);
        if (!namesFunction(spec.instance) && seen.insert(spec.instance).second)
            fingerprints.push_back(problem->fingerprint());
    }
    return {study, fingerprints};
}

class Runner {
public:
    Runner(const Study& study, const std::filesystem::path& folder,
           std::function<void(const StudyProgress&)> show)
        : folder_(folder), show_(std::move(show)) {
        // A wrong instance is refused before anything is made.
        writer_.emplace(folder, settledIn(folder, study, problemOf_));
        study_ = writer_->study();
        outcomes_ = readStudy(folder).outcomes;
        if (writer_->wasEdited()) retireResults();
        // The runs use the folder's copies.
        std::erase_if(problemOf_.loaded, [named = instancesNamedIn(study_)](const auto& entry) {
            return std::ranges::count(named, std::get<0>(entry.first)) == 0;
        });
    }

    StudyProgress run(const std::stop_token& cancel) {
        const bool onGpu = !study_.gpus.empty();
        RunScheduler scheduler(onGpu ? Backend::cuda : Backend::cpu,
                               onGpu ? std::nullopt : std::optional(study_.cores), cancel);
        try {
            for (std::vector<Trial> trials = lacking(); !trials.empty(); trials = lacking()) {
                std::vector<PlannedRun> planned;
                planned.reserve(trials.size());
                for (const Trial& trial : trials)
                    planned.push_back({trial.spec, problemOf_(trial.spec), trial.alone});
                scheduler.run(planned, [&](std::span<const FinishedRun> runs) { keep(trials, runs); });
            }
        } catch (const Cancelled&) {
            return finish();
        }
        return finish();
    }

private:
    /// The folder's files describe the study as it was, under names that may now mean other instances.
    void retireResults() const {
        OwnFiles own(folder_);
        own.removeResults();
        if (own.hasList() && !own.isForeign("study.json"))
            own.write({{"study.json", studyText(withInstances(study_, relativeTo(folder_)))}});
    }

    StudyProgress finish() {
        StudyProgress progress = progressOf(study_, std::move(outcomes_));
        progress.obstacle = obstacle_;
        if (writer_->spareRuns() > 0 && progress.report.shareDone >= 1)
            notes_.insert(
                "Runs that the study no longer names stay in its file, and count again if it does: " +
                std::to_string(writer_->spareRuns()) + " now.");
        std::ranges::copy(notes_, std::back_inserter(progress.report.conclusions));
        return progress;
    }

    [[nodiscard]] std::vector<Trial> undone() const {
        std::vector<Trial> trials = trialsOf(study_, outcomes_);
        std::erase_if(trials, [this](const Trial& trial) { return outcomes_.contains(trial.key); });
        return trials;
    }

    /// Those that can run now.
    std::vector<Trial> lacking() {
        std::vector<Trial> trials = undone();
        for (; writer_->reuseFor(trials); trials = undone()) outcomes_ = readStudy(folder_).outcomes;
        if (writer_->wasEdited()) showProgress();
        std::map<std::string, std::string> missing;
        std::erase_if(trials, [&](const Trial& trial) {
            // `auto` would go on with the CPU what a GPU began.
            const std::string& devices = trial.spec.devices == "auto" && !study_.gpus.empty()
                                             ? study_.gpus.front()
                                             : trial.spec.devices;
            if (!missing.contains(devices)) missing[devices] = whyMissing(devices);
            if (obstacle_.empty()) obstacle_ = missing[devices];
            return !missing[devices].empty();
        });
        // Only a sweep's runs do not depend on each other.
        if (!obstacle_.empty() && study_.kind != StudyKind::sweep) return {};
        for (Trial& trial : trials) {
            if (study_.beganInFormat1) goOnFromFormat1(trial.spec);
        }
        return trials;
    }

    void goOnFromFormat1(RunSpec& spec) {
        if (searchHasChanged(0, spec, problemOf_(spec))) {
            if (namesFunction(spec.instance))
                throw InputError(
                    "the formula may have had other values when this study began, so new runs would not "
                    "compare with its own; choose another folder");
            notes_.emplace(
                "The search has changed since the study began, so its runs are not all of one search.");
        }
        if (!namesFunction(spec.instance)) return;
        if (!findAlgorithm(spec.algorithm).evolvesPopulation || spec.parameters.text("precision") != "auto")
            return;
        spec.parameters.set("precision", "float");
        notes_.emplace(
            "The study began when functions were searched in float by default, and has gone on in float.");
    }

    [[nodiscard]] double costAs(Objective objective, Measure measure, const Snapshot& run) {
        if (std::ranges::count(study_.measures, measure) == 0 || run.best.tour.empty()) return NAN;
        RunSpec spec = run.spec;
        if (spec.objective == Objective::tspPath) {
            if (measure == Measure::latency) spec.objective = Objective::mlpPath;
        } else if (measure == Measure::length || spec.objective == Objective::tsp) {
            spec.objective = spec.end.empty() ? objective : Objective::tspPath;
        }
        return withoutRoundOff(problemOf_(spec).as<RoutingProblem>()->evaluate(run.best.tour));
    }

    [[nodiscard]] Outcome outcomeOf(const Snapshot& run, const Problem& problem, int beside) {
        constexpr std::size_t kMostPoints = 200;  // Enough to draw, and to time a target by.
        const DeviceUsage& device = run.devices.front();
        Outcome outcome{run.spec,
                        {},
                        problem->name(),
                        hardwareOf(run.devices),
                        run.best.tour.empty() ? run.bestCost.error.value_or(run.bestCost.real)
                                              : withoutRoundOff(run.bestCost),
                        costAs(Objective::tsp, Measure::length, run),
                        costAs(Objective::mlpTour, Measure::latency, run),
                        run.iterations,
                        run.evaluations,
                        run.seconds,
                        run.setupSeconds,
                        device.kernelSeconds,
                        device.copySeconds,
                        beside,
                        run.stopReason == StopReason::target,
                        evenlyThinned(gainsOf(run.curve), kMostPoints),
                        device.meanThreads()};
        outcome.violation = run.bestCost.violation;
        if (!run.bestCost.isFeasible()) outcome.cost = NAN;
        return outcome;
    }

    void keep(const std::vector<Trial>& trials, std::span<const FinishedRun> runs) {
        Outcomes outcomes;
        for (const auto& [index, run, beside, refusal] : runs) {
            const RunSpec& spec = trials[index].spec;
            Outcome outcome{spec, refusal};
            // Only its message tells that another computer has lost its GPU.
            if (isRemote(spec.devices) && refusal.find("is not available") != std::string::npos)
                throw InputError(refusal);
            try {
                if (outcome.ran()) outcome = outcomeOf(run, problemOf_(spec), beside);
                if (outcome.ran() && findAlgorithm(run.spec.algorithm).family == Family::construction)
                    countSetUpAsSearch(outcome, run);
            } catch (const InputError& error) {
                outcome.refusal = error.what();  // A measure's objective does not suit the instance.
            }
            noteBestKnown(outcome, problemOf_(spec));
            outcomes.emplace(trials[index].key, std::move(outcome));
        }
        writer_->add(outcomes);
        tellNamesApart(study_, outcomes);
        outcomes_.merge(outcomes);
        showProgress();
    }

    void showProgress() {
        constexpr double kShortestGap = 0.25;
        constexpr int kRunningPerReporting = 20;
        const auto began = Clock::now();
        if (!show_ || began < nextShow_) return;
        show_(progressOf(study_, outcomes_));
        nextShow_ =
            Clock::now() + asDuration(std::max(kShortestGap, kRunningPerReporting * secondsSince(began)));
    }

    std::filesystem::path folder_;
    Study study_;
    std::string obstacle_;
    std::set<std::string> notes_;
    std::function<void(const StudyProgress&)> show_;
    ProblemCache problemOf_;
    std::optional<StudyWriter> writer_;
    Outcomes outcomes_;
    Clock::time_point nextShow_;
};

}  // namespace

StudyProgress runStudy(const Study& study, const std::filesystem::path& folder,
                       const std::function<void(const StudyProgress&)>& show, const std::stop_token& cancel) {
    return Runner(study, folder, show).run(cancel);
}

void checkStudy(const Study& study, const std::filesystem::path& folder) {
    ProblemCache problemOf;
    const Revision revision = settledIn(folder, study, problemOf);
    const Study& settled = revision.study;
    for (const std::string& instance : settled.allInstances()) {
        std::vector<RunSpec> specs;
        if (settled.factors.empty() || settled.kind == StudyKind::tuning)
            specs = {settled.specWith(instance, {})};
        for (const Factor& factor : settled.factors) {
            for (const Level& level : factor.levels)
                specs.push_back(settled.specWith(instance, settled.withCompanion(factor, level)));
        }
        for (const RunSpec& spec : specs) {
            validate(spec);
            requireTaken(problemOf(spec), findAlgorithm(spec.algorithm));
        }
    }
    if (holdsStudy(folder)) requireMayGoOn(folder, revision);
}

}  // namespace heuriscope
