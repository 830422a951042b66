#pragma once

#include <QRectF>
#include <optional>
#include <vector>

namespace heuriscope::ui {

/// Finds room beside cities for their labels, clear of every city and of each other.
class LabelPlacer {
public:
    explicit LabelPlacer(const QRectF& visible) : visible_(visible) {}

    /// For a city's mark, or anything else that no label may cover.
    void keepClear(const QRectF& box) { taken_.push_back(box); }
    /// The first free one of eight places round `city`, at `distance` from it. It is then taken.
    std::optional<QRectF> place(QPointF city, QSizeF label, double distance);

private:
    QRectF visible_;
    std::vector<QRectF> taken_;
};

}  // namespace heuriscope::ui
