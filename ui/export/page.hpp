#pragma once

#include <QPainter>
#include <functional>

namespace heuriscope::ui {

inline constexpr int kPointsPerInch = 72;

/// Something to draw into a file.
struct Page {
    QSize points;
    std::function<void(QPainter&)> draw;
    double pixelsPerPoint = 3;  ///< For a bitmap.

    [[nodiscard]] QImage render() const;
    /// As PNG, SVG or PDF, by the path's ending. Throws InputError.
    void save(const QString& path) const;
};

}  // namespace heuriscope::ui
