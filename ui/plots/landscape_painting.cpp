#include "ui/plots/landscape_painting.hpp"

#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr double kColourBarThickness = 10;

/// Ripples as fine as the grid have so many contours that those would hide the shades.
QColor contourColour(double piecesPerCell) {
    constexpr double kDensest = 0.35;
    return withAlpha(theme().text, 0.3 * std::pow(kDensest / std::max(piecesPerCell, kDensest), 2));
}

/// Such as 0.25 or 40M.
QString levelLabel(double level) {
    const bool isLarge = std::abs(level) >= 1e4 && std::abs(level) < 1e15;
    const double unit = isLarge ? std::pow(1000, std::floor(std::log10(std::abs(level)) / 3)) : 1;
    constexpr std::array kPrefixes{"", "k", "M", "G", "T"};
    return QString::number(level / unit, 'g', 7) + kPrefixes[std::lround(std::log10(unit) / 3)];
}

}  // namespace

QColor landscapeColour(double height) {
    // One hue, so that the marks on it keep their own; steep at first, so that the deepest valleys stand out.
    return theme().faded(theme().accent, 0.03 + 0.62 * std::pow(1 - std::sqrt(height), 1.3));
}

QList<QLineF> contourOf(const Landscape& landscape, double level) {
    constexpr std::array<QPoint, 4> kCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    QList<QLineF> pieces;
    for (int row = 0; row + 1 < landscape.rows; ++row) {
        const double* top = &landscape.scores[static_cast<std::size_t>(row) * landscape.columns];
        const double* bottom = top + landscape.columns;
        for (int column = 0; column + 1 < landscape.columns; ++column) {
            const bool isBelow = top[column] < level;
            if (isBelow == (top[column + 1] < level) && isBelow == (bottom[column] < level) &&
                isBelow == (bottom[column + 1] < level))
                continue;
            const std::array scores{top[column], top[column + 1], bottom[column + 1], bottom[column]};
            if (!std::isfinite(scores[0] + scores[1] + scores[2] + scores[3])) continue;
            QPolygonF crossings;
            for (std::size_t side = 0; side < 4; ++side) {
                const std::size_t next = (side + 1) % 4;
                if ((scores[side] < level) == (scores[next] < level)) continue;
                crossings << QPointF(column + 0.5, row + 0.5) +
                                 QLineF(kCorners[side], kCorners[next])
                                     .pointAt(Range{scores[side], scores[next]}.shareOf(level));
            }
            for (qsizetype at = 0; at < crossings.size(); at += 2)
                pieces << QLineF(crossings[at], crossings[at + 1]);
        }
    }
    return pieces;
}

QImage paintShades(const Landscape& landscape) {
    constexpr int kShades = 1024;
    std::vector<QRgb> shades(kShades);
    for (int shade = 0; shade < kShades; ++shade)
        shades[shade] = landscapeColour(1.0 * shade / kShades).rgb();
    QImage cells(landscape.columns, landscape.rows, QImage::Format_RGB32);
    std::ranges::transform(landscape.heights, reinterpret_cast<QRgb*>(cells.bits()), [&](float height) {
        return height < 0 ? theme().faint.rgb() : shades[static_cast<int>(height * kShades)];
    });
    return cells;
}

QImage paintLandscape(const Landscape& landscape, QSizeF size, double sharpness) {
    QImage image = paintShades(landscape).scaled((size * sharpness).toSize().expandedTo({1, 1}),
                                                 Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(1.0 * image.width() / landscape.columns, 1.0 * image.height() / landscape.rows);
    QPen pen(theme().text, std::max(0.6 * sharpness, 1.0), Qt::SolidLine, Qt::FlatCap);
    pen.setCosmetic(true);
    QList<QLineF> pieces;
    for (const double level : landscape.levels) pieces << contourOf(landscape, level);
    pen.setColor(
        contourColour(static_cast<double>(pieces.size()) / static_cast<double>(landscape.scores.size())));
    painter.setPen(pen);
    painter.drawLines(pieces);
    painter.end();
    return image;
}

double colourBarWidth() {
    return kColourBarThickness + 6 + QFontMetricsF(theme().smallFont()).horizontalAdvance("-0.00000");
}

void drawColourBar(QPainter& painter, const QRectF& box, const Landscape& landscape, const QString& title) {
    constexpr int kStops = 16;
    const double row = smallRowHeight();
    const QRectF bar(box.topLeft(), QSizeF(kColourBarThickness, box.height()));
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (int stop = 0; stop <= kStops; ++stop)
        gradient.setColorAt(1.0 * stop / kStops, landscapeColour(std::pow(1.0 * stop / kStops, 2)));
    painter.setPen(QPen(theme().faint, 1));
    painter.setBrush(gradient);
    painter.drawRect(bar);
    drawLabel(painter, {box.left(), box.top() - row - 6, box.width(), row}, Qt::AlignVCenter, title,
              theme().smallFont(), theme().muted);
    double lastLabel = HUGE_VAL;
    for (const double level : landscape.levels) {
        const double y = bar.bottom() - bar.height() * std::sqrt(landscape.heightOf(level));
        painter.setPen(QPen(theme().muted, 1));
        painter.drawLine(QLineF(bar.left(), y, bar.right() + 2, y));
        if (lastLabel - y < 0.75 * row) continue;
        drawLabel(painter, {QPointF(bar.right() + 5, y - row / 2), QPointF(box.right(), y + row / 2)},
                  Qt::AlignVCenter, levelLabel(level), theme().smallFont(), theme().muted, Qt::ElideMiddle);
        lastLabel = y;
    }
}

}  // namespace heuriscope::ui
