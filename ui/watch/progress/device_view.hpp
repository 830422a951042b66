#pragma once

#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// A lane for each device, or for each of its streams, with its latest launches and copies, and its shares of
/// the whole run's time.
class DeviceView : public Figure {
public:
    DeviceView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize sizeInFile() const override { return {720, sizeHint().height()}; }

protected:
    void frameChanged(const Frame& previous) override;

private:
    void drawOne(QPainter& painter, const QRectF& area, Medium medium) const;
    void drawSeveral(QPainter& painter, const QRectF& area, Medium medium) const;
};

}  // namespace heuriscope::ui
