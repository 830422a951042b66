#pragma once

#include <QFrame>

#include "ui/models/scene.hpp"

class QPushButton;

namespace heuriscope::ui {

class AlgorithmSection;
class InstanceSection;
class Section;

/// The left of the window: everything that the next run will use.
class SetupPanel : public QFrame {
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

Q_SIGNALS:
    void instancePicked(const QString& source);
    void runRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    void updateApplyButton();

    InstanceSection* instance_;
    AlgorithmSection* algorithm_;
    std::array<Section*, 4> sections_;
    QPushButton* apply_;
    std::optional<RunSpec> started_;
};

}  // namespace heuriscope::ui
