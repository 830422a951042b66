#include "ui/plots/plot_axes.hpp"

#include <algorithm>
#include <cmath>

#include "ui/plots/annotations.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr double kLabelGap = 6;

double widestLabel(const std::vector<Tick>& ticks) {
    const QFontMetricsF metrics(theme().smallFont());
    // A floor on the width keeps the plot from jumping sideways as the labels change.
    double widest = metrics.horizontalAdvance("0.00M");
    for (const Tick& tick : ticks) widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    return std::ceil(widest);
}

/// Keeps each tick that lies clear of the last one kept. `extent` is a label's, along the axis.
template <class Extent>
void thin(std::vector<Tick>& ticks, double pixelsPerUnit, Extent extent) {
    double end = -HUGE_VAL;
    std::erase_if(ticks, [&](const Tick& tick) {
        const double start = tick.value * pixelsPerUnit - extent(tick) / 2;
        if (start < end) return true;
        end = start + extent(tick);
        return false;
    });
}

}  // namespace

PlotAxes::PlotAxes(const QRectF& area, Axis x, Axis y) : area_(area), x_(std::move(x)), y_(std::move(y)) {
    const double row = smallRowHeight();
    plot_ = area.adjusted(0, row + kLabelGap, -row, -2 * row);
    yTicks_ = y_.ticks(static_cast<int>(std::clamp(plot_.height() / (1.3 * row), 3.0, 8.0)));
    const QFontMetricsF metrics(theme().smallFont());
    if (!y_.fixed.empty()) {
        thin(yTicks_, plot_.height() / y_.range.span(), [&](const Tick&) { return metrics.capHeight() + 2; });
        for (Tick& tick : yTicks_)
            tick.label = metrics.elidedText(tick.label, Qt::ElideMiddle, 0.48 * area.width());
    }
    plot_.setLeft(area.left() + widestLabel(yTicks_) + kLabelGap);
    xTicks_ = x_.ticks(static_cast<int>(plot_.width() / (widestLabel(x_.ticks(8)) + row)));
    if (!x_.fixed.empty()) {
        const double pitch = plot_.width() / x_.range.span();
        for (Tick& tick : xTicks_) {
            if (x_.isNominal)
                tick.label =
                    metrics.elidedText(tick.label, Qt::ElideMiddle, std::max(pitch - kLabelGap, 1.6 * row));
        }
        thin(xTicks_, pitch,
             [&](const Tick& tick) { return metrics.horizontalAdvance(tick.label) + kLabelGap - 1; });
    }
}

void PlotAxes::keepAspect(double aspect) {
    const QSizeF kept = QSizeF(aspect, 1).scaled(plot_.size().expandedTo({1, 1}), Qt::KeepAspectRatio);
    const QSizeF spare = (plot_.size() - kept) / 2;
    const QMarginsF margins(spare.width(), spare.height(), spare.width(), spare.height());
    const QRectF plot = plot_ - margins;
    *this = PlotAxes(area_ - margins, x_, y_);
    plot_ = plot;  // Other ticks may have other widths.
}

QPointF PlotAxes::toPixel(QPointF value) const {
    return {plot_.left() + x_.range.shareOf(value.x()) * plot_.width(),
            plot_.bottom() - y_.range.shareOf(value.y()) * plot_.height()};
}

double PlotAxes::valueAt(double pixelX) const {
    return x_.range.at((pixelX - plot_.left()) / plot_.width());
}

void PlotAxes::draw(QPainter& painter) const {
    const double row = smallRowHeight();
    const auto write = [&](const QRectF& box, Qt::Alignment alignment, const QString& text) {
        painter.setPen(theme().muted);
        painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip, text);
    };
    const auto rule = [&](double y, const QColor& colour) {
        painter.setPen(QPen(colour, 1));
        painter.drawLine(QLineF(plot_.left(), std::floor(y) + 0.5, plot_.right(), std::floor(y) + 0.5));
    };
    painter.setFont(theme().smallFont());
    for (const Tick& tick : yTicks_) {
        const double y = toPixel({0, tick.value}).y();
        if (!y_.isNominal) rule(y, withAlpha(theme().border, 0.7));
        write({area_.left(), y - row / 2, plot_.left() - area_.left() - kLabelGap, row}, Qt::AlignRight,
              tick.label);
    }
    rule(plot_.bottom(), theme().faint);
    for (const Tick& tick : xTicks_) {
        const double x = toPixel({tick.value, 0}).x();
        painter.setPen(QPen(withAlpha(theme().border, 0.7), 1));
        if (y_.isNominal && !x_.isNominal) painter.drawLine(QLineF(x, plot_.top(), x, plot_.bottom()));
        painter.setPen(QPen(theme().faint, 1));
        painter.drawLine(QLineF(x, plot_.bottom() + 1, x, plot_.bottom() + 3));
        write({x, plot_.bottom() + 3, 0, row}, Qt::AlignHCenter, tick.label);
    }
    const QFontMetricsF metrics(painter.font());
    const auto fitted = [&](const QString& title) {
        return metrics.elidedText(title, Qt::ElideMiddle, area_.width());
    };
    write({area_.left(), area_.top(), area_.width(), row}, Qt::AlignLeft, fitted(y_.title));
    const QRectF& over = metrics.horizontalAdvance(x_.title) < plot_.width() ? plot_ : area_;
    write({over.left(), area_.bottom() - row, over.width(), row}, Qt::AlignHCenter, fitted(x_.title));
}

}  // namespace heuriscope::ui
