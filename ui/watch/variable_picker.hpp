#pragma once

#include <QWidget>

class QSpinBox;

namespace heuriscope::ui {

/// Chooses the two variables that a landscape is drawn over. They are never the same.
class VariablePicker : public QWidget {
    Q_OBJECT

public:
    VariablePicker();

    /// Goes back to the first two, and shows itself only if there are more.
    void setDimension(int dimension);

Q_SIGNALS:
    void picked(int across, int up);

private:
    QSpinBox* addBox(const QString& id, const QString& caption);

    QSpinBox* across_;
    QSpinBox* up_;
    std::pair<int, int> last_{0, 1};
};

}  // namespace heuriscope::ui
