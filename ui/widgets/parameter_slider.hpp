#pragma once

#include <QSlider>

#include "engine/core/parameter.hpp"

namespace heuriscope::ui {

/// Drags a number through a parameter's slider range, in values that are short to write.
class ParameterSlider : public QSlider {
public:
    explicit ParameterSlider(const Parameter& parameter);

    [[nodiscard]] QString text() const;
    /// Moves the handle as near as it goes, with no signal. While it is held, it stays.
    void showValue(const ParameterValue& value);

protected:
    /// Left to the panel that scrolls, so that scrolling past never changes a run.
    void wheelEvent(QWheelEvent* event) override;

private:
    SliderRange range_;
    bool whole_;
};

}  // namespace heuriscope::ui
