#include "engine/study/runner.hpp"

#include <algorithm>
#include <atomic>
#include <climits>
#include <mutex>
#include <set>

#include "engine/algorithms/registry.hpp"
#include "engine/distributed/remote_hosts.hpp"
#include "engine/run/state/search_changes.hpp"
#include "engine/session/engines.hpp"
#include "engine/storage/runs/problem_loader.hpp"
#include "engine/storage/runs/run_file.hpp"
#include "engine/study/batch.hpp"
#include "engine/study/cohorts.hpp"
#include "engine/study/instance_paths.hpp"
#include "engine/study/procedure.hpp"

namespace heuriscope {
namespace {

/// Enough to draw, and to time a target by.
std::vector<CurvePoint> thinned(const std::vector<CurvePoint>& gains) {
    constexpr std::size_t kMostPoints = 200;
    if (gains.size() <= kMostPoints) return gains;
    std::vector<CurvePoint> kept(kMostPoints);
    for (std::size_t at = 0; at < kMostPoints; ++at)
        kept[at] = gains[at * (gains.size() - 1) / (kMostPoints - 1)];
    return kept;
}

/// One tour sums differently the other way round, and no rank test may take that for a difference.
double withoutRoundOff(const ObjectiveValue& value) {
    constexpr int kKeptBits = 36;
    if (value.whole || !std::isnormal(value.real)) return value.real;
    const int shift = kKeptBits - std::ilogb(value.real);
    return std::ldexp(std::round(std::ldexp(value.real, shift)), -shift);
}

/// Empty if they are there.
std::string whyMissing(const std::string& devices) {
    try {
        if (isRemote(devices)) {
            findHost(DeviceRequest::parse(devices).engine);
        } else {
            selectDevices(devices);
        }
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

class Runner {
public:
    Runner(const Study& study, const std::filesystem::path& folder,
           std::function<void(const StudyProgress&)> show, std::stop_token cancel)
        : study_(study), show_(std::move(show)), cancel_(std::move(cancel)) {
        // A wrong instance is refused before anything is made.
        writer_.emplace(folder, study, loadInstances());
        study_ = writer_->study();
        outcomes_ = readStudy(folder).outcomes;
        // The runs use the folder's copies.
        std::erase_if(problems_, [named = instancesNamedIn(study_)](const auto& entry) {
            return std::ranges::count(named, entry.first.first) == 0;
        });
    }

    StudyProgress run() {
        try {
            for (std::vector<Trial> trials = lacking(); !trials.empty(); trials = lacking()) {
                trials = runCohorts(std::move(trials));
                for (std::span<const Trial> rest = trials; !rest.empty();) rest = rest.subspan(runSome(rest));
            }
        } catch (const Cancelled&) {
            return finish();
        }
        return finish();
    }

private:
    /// Returns the prints of those that are not functions, which the study's own text describes.
    std::vector<InstancePrint> loadInstances() {
        std::vector<InstancePrint> prints;
        const auto load = [&](const RunSpec& spec) {
            const Problem problem = problemOf(spec);
            if (problem.as<RoutingProblem>() != nullptr &&
                std::ranges::count(prints, spec.instance, &InstancePrint::instance) == 0)
                prints.push_back({spec.instance, problem->fingerprint()});
        };
        for (const std::string& instance : study_.allInstances()) {
            if (study_.factors.empty() || study_.factors.front().levels.empty())
                load(study_.specWith(instance, {}));
            for (const Factor& factor : study_.factors) {
                for (const Level& level : factor.levels) load(study_.specWith(instance, {level}));
            }
        }
        return prints;
    }

    StudyProgress finish() {
        StudyProgress progress = progressOf(study_, std::move(outcomes_));
        progress.obstacle = obstacle_;
        std::ranges::copy(notes_, std::back_inserter(progress.report.conclusions));
        return progress;
    }

    /// Those that can run now.
    std::vector<Trial> lacking() {
        std::vector<Trial> trials = trialsOf(study_, outcomes_);
        std::map<std::string, std::string> missing;
        std::erase_if(trials, [&](const Trial& trial) {
            if (outcomes_.contains(trial.key)) return true;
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
            if (writer_->beganInFormat1()) goOnFromFormat1(trial.spec);
        }
        return trials;
    }

    void goOnFromFormat1(RunSpec& spec) {
        if (searchHasChanged(0, spec, problemOf(spec))) {
            if (namesFunction(spec.instance))
                throw InputError(
                    "the formula may have had other values when this study began, so new runs would not "
                    "compare with its own; choose another folder");
            notes_.emplace(
                "The search has changed since the study began, so its runs are not all of one search.");
        }
        if (!namesFunction(spec.instance)) return;
        const Algorithm& algorithm = findAlgorithm(spec.algorithm);
        const auto given = spec.parameters.all().find("precision");
        if (!algorithm.evolvesPopulation ||
            (given != spec.parameters.all().end() && toText(given->second) != "auto"))
            return;
        spec.parameters.set("precision", "float");
        notes_.emplace(
            "The study began when functions were searched in float by default, and has gone on in float.");
    }

    /// Returns how many. On a GPU the first few go alone, to learn how many fit.
    std::size_t runSome(std::span<const Trial> trials) {
        constexpr int kRunsToLearnFrom = 8;
        const bool onGpu = !study_.gpus.empty();
        const int width = onGpu ? (learntFrom_ < kRunsToLearnFrom ? 1 : roomOnGpu_.load()) : study_.cores;
        const auto sharing = static_cast<int>(std::ranges::find_if(trials, &Trial::alone) - trials.begin());
        if (width == 1 || sharing < 2) {
            carryOut(trials.front(), 1);
            return 1;
        }
        sideBySide(width, sharing, [&](int index) {
            Trial trial = trials[index];
            if (!onGpu) trial.spec.devices = "cpu:1";
            carryOut(trial, std::min(width, sharing));
        });
        return sharing;
    }

    Problem problemOf(const RunSpec& spec) {
        const std::scoped_lock lock(mutex_);
        const auto key = std::pair(spec.instance, spec.objective);
        if (!problems_.contains(key)) problems_.emplace(key, loadProblem(spec));
        return problems_.at(key);
    }

    [[nodiscard]] double costAs(Objective objective, Measure measure, const Snapshot& run) {
        if (std::ranges::count(study_.measures, measure) == 0 || run.best.tour.empty()) return NAN;
        RunSpec spec = run.spec;
        if (measure == Measure::length || spec.objective == Objective::tsp) spec.objective = objective;
        return withoutRoundOff(problemOf(spec).as<RoutingProblem>()->evaluate(run.best.tour));
    }

    [[nodiscard]] Outcome outcomeOf(const Snapshot& run, const Problem& problem, int beside) {
        const DeviceUsage& device = run.devices.front();
        return {run.spec,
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
                thinned(gainsOf(run.curve))};
    }

    void carryOut(const Trial& trial, int beside) {
        const Problem problem = problemOf(trial.spec);
        Outcome outcome{trial.spec};
        std::optional<int> room;
        try {
            const Snapshot run = runToEnd(trial.spec, problem, cancel_);
            outcome = outcomeOf(run, problem, beside);
            room = roomOnGpu(run, problem);
        } catch (const InputError& error) {
            outcome.refusal = error.what();
            // Only its message tells that another computer has lost its GPU.
            if (isRemote(trial.spec.devices) && outcome.refusal.find("is not available") != std::string::npos)
                throw;
        }
        const std::scoped_lock lock(mutex_);
        if (room) {
            roomOnGpu_ = std::min<int>(roomOnGpu_, *room);
            ++learntFrom_;
        }
        keep({{trial.key, std::move(outcome)}});
    }

    /// Does those that a GPU can take in cohorts. Returns the others.
    std::vector<Trial> runCohorts(std::vector<Trial> trials) {
        if (study_.gpus.empty()) return trials;
        std::vector<PlannedRun> planned;
        std::vector<std::string> keys;
        for (const Trial& trial : trials) {
            if (trial.alone || !namesFunction(trial.spec.instance)) continue;
            planned.push_back({trial.spec, problemOf(trial.spec)});
            keys.push_back(trial.key);
        }
        const auto take = [&](std::span<const FinishedRun> cohort) {
            Outcomes outcomes;
            for (const auto& [index, run] : cohort)
                outcomes.emplace(keys[index],
                                 outcomeOf(run, planned[index].problem, static_cast<int>(cohort.size())));
            keep(std::move(outcomes));
        };
        runInCohorts(planned, take, cancel_);
        std::erase_if(trials, [this](const Trial& trial) { return outcomes_.contains(trial.key); });
        return trials;
    }

    void keep(Outcomes outcomes) {
        writer_->add(outcomes);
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

    Study study_;
    std::string obstacle_;
    std::set<std::string> notes_;
    std::function<void(const StudyProgress&)> show_;
    std::stop_token cancel_;
    std::atomic<int> roomOnGpu_ = INT_MAX;
    std::mutex mutex_;  ///< Guards all below, while runs go side by side.
    std::map<std::pair<std::string, std::optional<Objective>>, Problem> problems_;
    std::optional<StudyWriter> writer_;
    Outcomes outcomes_;
    int learntFrom_ = 0;
    Clock::time_point nextShow_;
};

}  // namespace

StudyProgress progressOf(const Study& study, Outcomes outcomes) {
    StudyProgress progress{.study = study, .report = reportOn(study, outcomes)};
    double spent = 0;
    for (const auto& [key, outcome] : outcomes) spent += outcome.wallSeconds();
    if (const double share = progress.report.shareDone; share > 0)
        progress.secondsLeft = spent * (1 - share) / share;
    progress.outcomes = std::move(outcomes);
    return progress;
}

StudyProgress runStudy(const Study& study, const std::filesystem::path& folder,
                       const std::function<void(const StudyProgress&)>& show, const std::stop_token& cancel) {
    validate(study);
    return Runner(study, folder, show, cancel).run();
}

}  // namespace heuriscope
