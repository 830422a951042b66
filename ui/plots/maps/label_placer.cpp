#include "ui/plots/maps/label_placer.hpp"

#include <algorithm>
#include <array>

namespace heuriscope::ui {

std::optional<QRectF> LabelPlacer::place(QPointF city, QSizeF label, double distance) {
    constexpr std::array<QPointF, 8> kSides{
        {{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
    const QPointF reach(label.width() + distance, label.height() + distance);
    std::vector<QRectF> nearby;
    std::ranges::copy_if(
        taken_, std::back_inserter(nearby),
        [around = QRectF(city - reach, city + reach)](const QRectF& box) { return box.intersects(around); });
    for (const QPointF side : kSides) {
        QRectF box({}, label);
        box.moveCenter(city + QPointF(side.x() * (label.width() / 2 + distance),
                                      side.y() * (label.height() / 2 + distance)));
        if (visible_.contains(box) &&
            std::ranges::none_of(nearby, [&box](const QRectF& other) { return other.intersects(box); }))
            return taken_.emplace_back(box);
    }
    return std::nullopt;
}

}  // namespace heuriscope::ui
