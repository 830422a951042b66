#pragma once

#include "ui/session/runs/scene.hpp"
#include "ui/widgets/sidebar.hpp"

class QPushButton;

namespace heuriscope::ui {

class AlgorithmSection;
class InstanceSection;
class Section;

/// The left of the window: everything that the next run will use, and the live parameters of this one.
class SetupPanel : public Sidebar {
    Q_OBJECT

public:
    SetupPanel();

    /// Throws InputError if a field is wrong.
    [[nodiscard]] RunSpec spec() const;
    void setSpec(const RunSpec& spec);

    [[nodiscard]] const std::shared_ptr<const LoadedInstance>& loaded() const;
    void setLoaded(std::shared_ptr<const LoadedInstance> loaded);
    /// Clears what was set for another instance: its objective and rounding, and a target cost.
    void suitNewInstance(bool keepObjective);

    /// Once the fields differ from this, a button offers to run with them.
    void setStarted(const RunSpec& spec);
    void showChosen(const RunSpec& settled);

    /// What the fields' live parameters would act on.
    enum class Reach { nextRun, thisRun, fork };
    void setReach(Reach reach);
    /// Whether the fields differ from the run's, and only in what the reach lets change.
    [[nodiscard]] bool differsWithinReach() const;
    /// Whether they are the run's in all but live parameters, devices and stop rules. Throws InputError.
    [[nodiscard]] bool canContinueRun() const;
    /// Those that differ from `present`; none for another algorithm. Throws InputError.
    [[nodiscard]] ParameterValues liveChangesFrom(const ParameterValues& present) const;
    /// The same since the last call, which from now on count as the run's.
    ParameterValues takeLiveChanges();
    /// Sets the live fields to what the run has.
    void showLive(const ParameterValues& values);

Q_SIGNALS:
    void instancePicked(const QString& source);
    void moreInstancesWanted();
    void runRequested();
    void tuned();

private:
    [[nodiscard]] bool hasRunsAlgorithm() const;
    [[nodiscard]] RunSpec startedWithLiveFields() const;
    void updateApplyButton();

    InstanceSection* instance_;
    AlgorithmSection* algorithm_;
    std::array<Section*, 4> sections_;
    QPushButton* apply_;
    std::optional<RunSpec> started_;
    Reach reach_ = Reach::nextRun;
};

}  // namespace heuriscope::ui
