#pragma once

#include "ui/setup/dialogs/devices_dialog.hpp"
#include "ui/setup/section.hpp"

class QComboBox;
class QLabel;

namespace heuriscope::ui {

/// Where the search runs, and with which seed. GPUs join the list once the driver has answered, and
/// other computers once they have been added.
class DeviceSection : public Section {
public:
    explicit DeviceSection(Setup& setup);

    void present(const RunSpec& spec) override;
    void fill(RunSpec& spec) const override;

private:
    void offer(const std::string& request, const QString& title);
    void offerLocal();
    void offerEngines();
    /// Lists all that there is, with the choice picked.
    void showChoice();
    void pick(int index);
    void chooseSeveral();
    void addEngine();

    DeviceChoice choice_;
    std::optional<GpuSurvey> survey_;
    QComboBox* picker_;
    ParameterForm* seed_;
    QLabel* note_;
};

}  // namespace heuriscope::ui
