#pragma once

#include <QWidget>

#include "ui/session/workspace.hpp"

class QLabel;

namespace heuriscope::ui {

class ParameterSlider;

/// The two or three sliders that matter most to the algorithm on show. They act as the set-up's do.
class LiveSliders : public QWidget {
public:
    explicit LiveSliders(Workspace& workspace);

private:
    struct Row {
        Parameter parameter;
        QWidget* widget;
        ParameterSlider* slider;
        QLabel* value;
    };

    void follow();
    void addRow(const Parameter& parameter);

    Workspace& workspace_;
    const Algorithm* algorithm_ = nullptr;
    std::vector<Row> rows_;
};

/// A slider under its name and its value.
QWidget* makeSliderRow(const QString& name, QLabel* value, QWidget* slider);

}  // namespace heuriscope::ui
