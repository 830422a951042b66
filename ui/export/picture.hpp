// A view, a chart or a table on its way into a file, a film or a slide.
#pragma once

#include "engine/study/report/report.hpp"
#include "ui/export/page.hpp"
#include "ui/plots/chart_view.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

class Figure;

struct Picture {
    QString name;  ///< For its file.
    QString title;
    QString caption;  ///< The method and the hardware.
    /// From the origin, in the present theme, without the title and the caption.
    std::function<void(QPainter&, QSizeF)> draw;
    QSizeF smallest = {0, 0};  ///< With less room than this, it is drawn smaller, type and all.
};

/// It draws whatever the view shows at the time, so the view must outlive it. That need not be in a window.
Picture pictureOf(Figure& view);
Picture pictureOf(const Chart& chart);
Picture pictureOf(const Table& table);

/// Fills `area`, with labels of up to `fontPoints`.
void drawPicture(QPainter& painter, const QRectF& area, const Picture& picture, double fontPoints);

struct FigureSize {
    QSize points;
    double fontPoints = 0;  ///< Of the axes' labels.
};

/// A 16:9 slide, and the widths of a two-column journal's one and two columns.
inline constexpr NameTable<FigureSize, 3> kFigureSizes{
    {{"slide", {{960, 540}, 20}}, {"one-column", {{252, 216}, 7}}, {"two-columns", {{516, 260}, 8}}}};

struct FigureStyle {
    FigureSize size = kFigureSizes.front().value;
    FigureColours colours = FigureColours::light;
    ChartWords words = {};
    double dpi = 200;
    std::optional<QString> title = {};  ///< In place of the picture's own.
    bool keepsFont = false;             ///< Even where the picture would rather have a smaller one.
};

Page pageOf(Picture picture, const FigureStyle& style);

}  // namespace heuriscope::ui
