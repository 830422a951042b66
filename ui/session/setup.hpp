#pragma once

#include <QObject>
#include <functional>

#include "engine/core/algorithm.hpp"
#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// All that the next run will use, and how that differs from the run on show.
class Setup : public QObject {
    Q_OBJECT

public:
    /// Each is edited by itself, and can be wrong by itself.
    enum class Part { instance, algorithm, devices, stop };
    /// What a change of live parameters would act on.
    enum class Reach { nextRun, thisRun, fork };

    Setup();

    /// Ready to run, with its algorithm named. Throws InputError while a part is wrong.
    [[nodiscard]] RunSpec spec() const;
    /// The same, but an automatic algorithm stays open.
    [[nodiscard]] RunSpec asked() const;
    /// The one that is picked, or what Automatic comes to. The draft's parameters are its own.
    [[nodiscard]] const Algorithm& algorithm() const;
    /// None before the first instance, and while its fields are wrong.
    [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }
    /// With what does not apply now too, such as the formula while a route is solved.
    [[nodiscard]] const RunSpec& draft() const { return draft_; }
    /// Null before the first.
    [[nodiscard]] const std::shared_ptr<const LoadedInstance>& loaded() const { return loaded_; }
    [[nodiscard]] bool hasFunction() const { return loaded_ && !loaded_->instance; }

    /// If `change` throws InputError, the part is wrong until its next edit.
    void edit(Part part, const std::function<void(RunSpec&)>& change);
    /// Picks Automatic, with no parameters set.
    void leaveAlgorithmOpen();
    /// Takes all but the instance.
    void setSpec(RunSpec spec);
    void setLoaded(std::shared_ptr<const LoadedInstance> loaded);
    /// Clears what was set for another instance: its objective, ends and rounding, and a target cost.
    void suitNewInstance(bool keepObjective);
    /// Among the loaded cities. The objective becomes its own open or closed form.
    void setRouteEnds(RouteEnds ends, bool isOpen);

    /// The run on show has these settings. Throws InputError.
    void markStarted();
    /// The parameters that the run on show began with; none while it is being set up.
    void setChosen(ParameterValues settled) { chosen_ = std::move(settled); }
    /// What that run made of `auto`, for as long as the same holds for the set-up.
    [[nodiscard]] ParameterValues chosen() const;
    /// As if its field had been edited.
    void setParameter(const std::string& name, const ParameterValue& value);
    void setReach(Reach reach);
    [[nodiscard]] Reach reach() const { return reach_; }

    // These two are false while a part is wrong.
    [[nodiscard]] bool differsFromRun() const;
    /// Whether it differs only in what the reach lets change.
    [[nodiscard]] bool differsWithinReach() const;
    /// Where new devices or stop rules alone have changed what Automatic comes to, goes back to the run's
    /// algorithm, so that the run can go on. Throws InputError.
    void returnToRunsAlgorithm();
    /// Whether it is the run's in all but live parameters, devices and stop rules. Throws InputError.
    [[nodiscard]] bool canContinueRun() const;

    /// The live parameters that differ from `present`; none for another algorithm. Throws InputError.
    [[nodiscard]] ParameterValues liveChangesFrom(const ParameterValues& present) const;
    /// The same since the last call, which from now on count as the run's.
    ParameterValues takeLiveChanges();
    /// Takes the live ones among the parameters that the run has now.
    void setLive(const ParameterValues& values);

Q_SIGNALS:
    /// Of anything.
    void changed();
    // These four are for changes that were not edits, so that the fields follow.
    void replaced();
    void instanceChanged();
    void algorithmReplaced();
    void valuesSet(heuriscope::ui::Setup::Part part, const heuriscope::ParameterValues& values);

private:
    /// All that makes one problem differ from another.
    using ProblemKey = std::tuple<std::shared_ptr<const LoadedInstance>, ProblemChoice,
                                  std::optional<Rounding>, std::string, std::string>;

    void settleObjective();
    [[nodiscard]] RunSpec applicable() const;
    void updateProblem();
    void suitAlgorithm();
    void takeAutomatic(const Algorithm& choice, const ParameterValues& given);
    [[nodiscard]] RunSpec withRunsDevicesAndStop(RunSpec spec) const;
    [[nodiscard]] bool hasRunsAlgorithm() const {
        return started_ && started_->algorithm == algorithm().name;
    }
    [[nodiscard]] bool isTunable() const { return hasRunsAlgorithm() && !faults_.contains(Part::algorithm); }
    [[nodiscard]] ParameterValues parameters() const;
    [[nodiscard]] ParameterValues liveValues() const;
    [[nodiscard]] RunSpec startedWithLiveValues() const;

    RunSpec draft_;
    const Algorithm* automatic_;
    ProblemKey problemKey_;
    std::optional<Problem> problem_;
    std::map<Part, std::string> faults_;
    std::shared_ptr<const LoadedInstance> loaded_;
    std::optional<RunSpec> started_;
    ParameterValues chosen_;
    std::set<std::string> leftOpen_;  ///< The parameters that the run began with as `auto`.
    Reach reach_ = Reach::nextRun;
};

}  // namespace heuriscope::ui
