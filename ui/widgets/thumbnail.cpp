#include "ui/widgets/thumbnail.hpp"
#include "ui/plots/landscape_painting.hpp"

#include <QPainter>
#include <algorithm>

#include "ui/plots/maps/map_camera.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

Thumbnail::Thumbnail() {
    setFixedSize(68, 62);
}

void Thumbnail::showCities(const std::vector<Point>& points) {
    constexpr std::size_t kMostDots = 2500;
    const MapCamera camera(points);
    dots_.clear();
    landscape_.reset();
    isFormula_ = false;
    for (std::size_t city = 0; city < points.size(); city += 1 + points.size() / kMostDots)
        dots_ << camera.toPixel(points[city], QRectF(rect()) - QMarginsF(1, 1, 1, 1) * (height() / 10.0));
    update();
}

void Thumbnail::showFunction(FunctionName name) {
    dots_.clear();
    landscape_.reset();
    isFormula_ = name.facts == nullptr || name.isBlackBox();
    if (!isFormula_) {
        name.dimension = 2;
        const FunctionProblem function(name.text());
        landscape_ = surveyLandscape(function, {0, 1, rangeOf(function, 0), rangeOf(function, 1), {0, 0}},
                                     2 * width());
    }
    update();
}

void Thumbnail::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setPen(theme().border);
    painter.setBrush(theme().field);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    if (landscape_) painter.drawImage(rect().adjusted(4, 4, -4, -4), paintShades(*landscape_));
    const bool isLarge = height() > 100;
    const double width = std::clamp(height() * 0.39 / std::sqrt(static_cast<double>(dots_.size()) + 1), 0.8,
                                    isLarge ? 5.0 : 3.0);
    painter.setPen(QPen(theme().accent, width, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(dots_);
    painter.setPen(isFormula_ ? theme().accent : theme().muted);
    if (isLarge && dots_.isEmpty()) painter.drawText(rect(), Qt::AlignCenter, "No map yet");
    QFont symbol = theme().font(QFont::DemiBold);
    symbol.setPixelSize(22);
    painter.setFont(symbol);
    if (isFormula_) painter.drawText(rect(), Qt::AlignCenter, "f(x)");
}

}  // namespace heuriscope::ui
