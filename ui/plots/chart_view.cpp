#include "ui/plots/chart_view.hpp"

#include <QMouseEvent>
#include <QTextLayout>
#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/plots/series_look.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

/// Text broken into lines. What would need more than `most` is cut short in the last.
class Paragraph {
public:
    Paragraph(const QString& text, const QFont& font, double width, int most) : font_(font) {
        QTextLayout layout(text, font);
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); !text.isEmpty() && line.isValid() && lines_.size() < most;
             line = layout.createLine()) {
            line.setLineWidth(width);
            lines_ << (lines_.size() + 1 < most ? text.mid(line.textStart(), line.textLength())
                                                : QFontMetricsF(font).elidedText(text.mid(line.textStart()),
                                                                                 Qt::ElideRight, width));
        }
        layout.endLayout();
    }

    [[nodiscard]] double height() const { return static_cast<double>(lines_.size()) * pitch(); }

    void draw(QPainter& painter, double top, const QColor& colour) const {
        painter.setFont(font_);
        painter.setPen(colour);
        for (double baseline = top + font_.pixelSize(); const QString& line : lines_) {
            painter.drawText(QPointF(0, baseline), line);
            baseline += pitch();
        }
    }

private:
    [[nodiscard]] double pitch() const { return 1.3 * font_.pixelSize(); }

    QFont font_;
    QStringList lines_;
};

}  // namespace

std::vector<Hotspot> drawChart(QPainter& painter, QSizeF size, const Chart& chart, ChartWords words) {
    constexpr double kGap = 4;
    QFont fine = theme().smallFont();
    if (words.title) fine.setPixelSize(fine.pixelSize() - 2);
    const Paragraph title(words.title ? toQString(chart.title) : QString(), theme().font(QFont::DemiBold),
                          size.width(), 2);
    const Paragraph caption(words.caption ? toQString(chart.caption) : QString(), fine, size.width(), 6);
    const double legendTop =
        size.height() - caption.height() - kGap - drawSeriesLegend(nullptr, {}, size.width(), chart);
    title.draw(painter, 0, theme().text);
    caption.draw(painter, size.height() - caption.height(), theme().muted);
    drawSeriesLegend(&painter, {0, legendTop}, size.width(), chart);
    const double top = title.height() + (words.title ? kGap : 0);
    return drawPlot(painter, {0, top, size.width(), std::max(legendTop - top, 5 * smallRowHeight())}, chart);
}

ChartView::ChartView() {
    setObjectName("chart");
    setAccessibleName("The study's figure");
    setMouseTracking(true);
    setMinimumHeight(200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChartView::setChart(std::optional<Chart> chart, const QString& message) {
    chart_ = std::move(chart);
    message_ = message;
    spots_.clear();
    setAccessibleDescription(chart_ ? toQString(chart_->title + ". " + chart_->caption) : message);
    update();
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!chart_) return drawMessage(painter, rect(), message_);
    spots_ = drawChart(painter, size(), *chart_, {.title = false});
    if (const Hotspot* spot = pointer_ ? spotAt(*pointer_) : nullptr)
        drawReadOut(painter, rect(), *pointer_, describe(*spot));
}

const Hotspot* ChartView::spotAt(QPointF place) const {
    const auto spot = std::ranges::min_element(spots_, {}, [place](const Hotspot& one) {
        return one.area.contains(place) ? QLineF(place, one.area.center()).length() : HUGE_VAL;
    });
    return spot != spots_.end() && spot->area.contains(place) ? &*spot : nullptr;
}

QStringList ChartView::describe(const Hotspot& spot) const {
    const Chart::Point& point = spot.point;
    const auto& names = chart_->x.categories;
    const std::string& series = chart_->series[spot.series].name;
    const auto number = [](double value) { return toQString(shortNumber(value, 4)); };
    QStringList lines{
        number(point.y),
        toQString(chart_->x.title) + ": " +
            (names.empty() ? number(point.x) : toQString(names[static_cast<std::size_t>(point.x)]))};
    if (point.high > point.low) lines.front() += " (" + number(point.low) + " to " + number(point.high) + ")";
    if (!series.empty()) lines << toQString(series);
    if (!point.trial.empty()) lines << "Click to watch its median run";
    return lines;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    const Hotspot* spot = spotAt(*pointer_);
    setCursor(spot != nullptr && !spot->point.trial.empty() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const Hotspot* spot = spotAt(event->position());
    if (event->button() == Qt::LeftButton && spot != nullptr && !spot->point.trial.empty())
        Q_EMIT trialClicked(std::string(spot->point.trial));
}

void ChartView::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

}  // namespace heuriscope::ui
