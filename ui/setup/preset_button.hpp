#pragma once

#include <QToolButton>
#include <functional>

#include "engine/algorithms/registry.hpp"

namespace heuriscope::ui {

/// A menu of an algorithm's published values and the user's own, where those are saved and deleted too.
class PresetButton : public QToolButton {
    Q_OBJECT

public:
    /// `values` gives the fields' values, or throws InputError.
    explicit PresetButton(std::function<ParameterValues()> values);

    void setAlgorithm(const Algorithm& algorithm) { algorithm_ = &algorithm; }

Q_SIGNALS:
    /// Those left out take their defaults.
    void picked(const heuriscope::ParameterValues& values);

private:
    void fillMenu();
    void saveAs(const ParameterValues& values);

    std::function<ParameterValues()> values_;
    const Algorithm* algorithm_ = nullptr;
};

}  // namespace heuriscope::ui
