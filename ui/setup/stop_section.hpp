#pragma once

#include "ui/setup/section.hpp"

namespace heuriscope::ui {

/// The stop rules, folded under a line that sums them up. With all of them empty, a run goes on until it is
/// stopped.
class StopSection : public Section {
public:
    explicit StopSection(Setup& setup);

    void present(const RunSpec& spec) override;
    void fill(RunSpec& spec) const override;

private:
    void showValues(const ParameterValues& some) override;

    ParameterForm* form_;
};

}  // namespace heuriscope::ui
