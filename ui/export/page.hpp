#pragma once

#include <QPainter>
#include <functional>
#include <span>

namespace heuriscope::ui {

inline constexpr int kPointsPerInch = 72;

/// Something to draw into a file.
struct Page {
    QSize points;
    std::function<void(QPainter&)> draw;
    double pixelsPerPoint = 3;  ///< For a bitmap.

    [[nodiscard]] QSize pixels() const { return points * pixelsPerPoint; }
    [[nodiscard]] QImage render() const;
    /// As PNG, SVG or PDF, by the path's ending. Throws InputError.
    void save(const QString& path) const;
};

/// One document of pages of one size, of which there is at least one. Throws InputError.
void savePdf(std::span<const Page> pages, const QString& path);

}  // namespace heuriscope::ui
