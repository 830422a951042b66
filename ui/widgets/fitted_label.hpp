#pragma once

#include <QLabel>

namespace heuriscope::ui {

/// Plain text in a box that never changes with it. Its type shrinks where the text would be cut off.
class FittedLabel : public QLabel {
public:
    /// As high as that many lines. With one, the text is never wrapped.
    explicit FittedLabel(const char* look, int lines = 1);

    /// Follows a text of one line, in smaller type.
    void setUnit(const QString& unit);
    [[nodiscard]] const QString& unit() const { return unit_; }

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int lines_;
    QString unit_;
};

}  // namespace heuriscope::ui
