#pragma once

#include "ui/views/figure.hpp"

namespace heuriscope::ui {

/// A lane for each device with its latest launches and copies, and its shares of the whole run's time.
class DeviceView : public Figure {
public:
    DeviceView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize sizeInFile() const override { return {720, sizeHint().height()}; }

protected:
    void frameChanged(const Frame& previous) override;

private:
    void drawDevice(QPainter& painter, const QRectF& area, const DeviceUsage& usage, Medium medium) const;

    /// Renewed only a few times a second: a lane that changes with every frame cannot be read.
    std::shared_ptr<const Snapshot> shown_;
    Clock::time_point shownAt_;
};

}  // namespace heuriscope::ui
