#pragma once

#include <QWidget>

class QSpinBox;

namespace heuriscope::ui {

class LandscapeView;

/// Chooses the two variables that a landscape is drawn over, which are never the same, and whether in 3-D.
class VariablePicker : public QWidget {
public:
    explicit VariablePicker(LandscapeView& view);

    /// Goes back to the first two, and offers only the choices that there are.
    void setDimension(int dimension);

private:
    QSpinBox* addBox(const QString& id, const QString& caption);
    void showVariables(int across, int up);

    LandscapeView& view_;
    QWidget* boxes_;
    QSpinBox* across_;
    QSpinBox* up_;
    std::pair<int, int> last_{0, 1};
};

}  // namespace heuriscope::ui
