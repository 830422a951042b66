#pragma once

#include "ui/panels/section.hpp"

class QComboBox;
class QLabel;

namespace heuriscope::ui {

/// Where the search runs, and with which seed. GPUs join the list once the driver has answered.
class DeviceSection : public Section {
public:
    DeviceSection();

    void present(const RunSpec& spec) override;
    void fill(RunSpec& spec) const override;

private:
    /// Adds the choice, or gives it a better title. Returns its place.
    int offer(const QString& request, const QString& title);
    void addGpus(const GpuSurvey& survey);

    QComboBox* picker_;
    ParameterForm* seed_;
    QLabel* note_;
};

}  // namespace heuriscope::ui
