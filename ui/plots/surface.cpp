#include "ui/plots/surface.hpp"

#include <QVector3D>
#include <QtMath>
#include <algorithm>

#include "ui/plots/annotations.hpp"
#include "ui/plots/landscape_painting.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

/// As a share of the ground's diagonal.
constexpr double kSurfaceHeight = 0.32;

/// Lit from above and one side, so that slopes show.
QColor facetColour(const std::array<double, 4>& heights, int facets) {
    const auto slope = [facets](double rise) {
        return static_cast<float>(rise * facets * kSurfaceHeight / 2);
    };
    const QVector3D normal(slope(heights[0] + heights[3] - heights[1] - heights[2]),
                           slope(heights[0] + heights[1] - heights[2] - heights[3]), 1);
    const float lit = QVector3D::dotProduct(normal.normalized(), QVector3D(-0.6F, -0.25F, 0.76F));
    const QColor plain = landscapeColour((heights[0] + heights[1] + heights[2] + heights[3]) / 4);
    const float shade = (theme().kind == ThemeKind::dark ? 0.3F * (1 + lit) / 2 : 0.9F * (1 - lit) / 2);
    const QColor ink = theme().kind == ThemeKind::dark ? theme().text : theme().accent.darker(190);
    const auto mix = [&](float (QColor::*channel)() const) {
        return std::clamp(std::lerp((plain.*channel)(), (ink.*channel)(), shade), 0.0F, 1.0F);
    };
    return QColor::fromRgbF(mix(&QColor::redF), mix(&QColor::greenF), mix(&QColor::blueF));
}

}  // namespace

Viewpoint Viewpoint::turned(QPointF pixels) const {
    constexpr double kDegreesPerPixel = 0.4;
    return {std::fmod(azimuth + kDegreesPerPixel * pixels.x(), 360),
            std::clamp(elevation + kDegreesPerPixel * pixels.y(), 10.0, 85.0)};
}

Surface::Surface(const Landscape& landscape, Range x, Range y, double aspect, const QRectF& box,
                 Viewpoint viewpoint)
    : landscape_(landscape), x_(x), y_(y), box_(box) {
    const double row = smallRowHeight();
    const QRectF room = box.adjusted(2 * row, 4, -2 * row, -1.2 * row);
    const double flattening = std::sin(qDegreesToRadians(viewpoint.elevation));
    const double tallness = kSurfaceHeight * std::cos(qDegreesToRadians(viewpoint.elevation));
    const double diagonal = std::max(std::min(room.width(), room.height() / (flattening + tallness)), 1.0);
    const double depth = diagonal / std::hypot(aspect, 1);
    rise_ = diagonal * tallness;
    ground_.translate(room.center().x(), room.center().y() + rise_ / 2)
        .scale(1, -flattening)
        .rotate(viewpoint.azimuth)
        .scale(aspect * depth, depth)
        .translate(-0.5, -0.5);
}

QPointF Surface::toPixel(QPointF place, double height) const {
    return ground_.map(place) - QPointF(0, rise_ * height);
}

double Surface::heightAt(QPointF place) const {
    return landscape_.heights[landscape_.cellAt(x_.at(place.x()), y_.at(place.y()))];
}

void Surface::drawGround(QPainter& painter, const QString& xTitle, const QString& yTitle) const {
    painter.setPen(QPen(theme().faint, 1));
    painter.setBrush(theme().faded(theme().muted, 0.06));
    painter.drawPolygon(ground_.map(QPolygonF(QRectF(0, 0, 1, 1))));
    painter.setFont(theme().smallFont());
    painter.setPen(theme().muted);
    const QFontMetricsF metrics(painter.font());
    for (const bool isX : {true, false}) {
        const auto pixel = [&](double along, double aside) {
            return ground_.map(isX ? QPointF(along, aside) : QPointF(aside, along));
        };
        const double nearSide = pixel(0.5, 1).y() > pixel(0.5, 0).y() ? 1 : 0;
        const QLineF edge(pixel(0, nearSide), pixel(1, nearSide));
        const QLineF normal = edge.normalVector().unitVector();
        const QPointF outward = (normal.p2() - normal.p1()) * (normal.dy() < 0 ? -1 : 1);
        const auto write = [&](double along, const QString& text, double gap) {
            const QPointF away(outward.x() * (gap + metrics.horizontalAdvance(text) / 2),
                               outward.y() * (gap + metrics.height() / 2));
            painter.drawText(QRectF(edge.pointAt(along) + away, QSizeF(0, 0)),
                             Qt::AlignCenter | Qt::TextDontClip, text);
        };
        const Axis axis{{}, isX ? x_ : y_};
        // The two edges meet at the nearest corner, which has room for one label.
        const double corner = edge.dy() > 0 ? 1 : 0;
        for (const Tick& tick : axis.ticks(std::min(static_cast<int>(edge.length() / 32), 6))) {
            const double along = axis.range.shareOf(tick.value);
            if (isX || std::abs(along - corner) * edge.length() > smallRowHeight())
                write(along, tick.label, 3);
        }
        write(0.5, isX ? xTitle : yTitle, 1.5 * smallRowHeight());
    }
}

QImage Surface::paint(double sharpness) const {
    constexpr int kMostFacets = 120;
    // Smoothed facets would show seams, so they are drawn jagged and larger, and then scaled down.
    const double oversize = sharpness < 2 ? 2 : 1;
    QImage image((box_.size() * sharpness * oversize).toSize().expandedTo({2, 2}),
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setPen(Qt::NoPen);
    painter.scale(sharpness * oversize, sharpness * oversize);
    painter.translate(-box_.topLeft());
    const int facets = std::min(landscape_.columns, kMostFacets);
    // From the back to the front, along each variable.
    const auto inOrder = [facets](int step, double fall) { return fall > 0 ? step : facets - 1 - step; };
    for (int at = 0; at < facets * facets; ++at) {
        const QPointF cell(inOrder(at % facets, ground_.m12()), inOrder(at / facets, ground_.m22()));
        std::array<QPointF, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        std::array<double, 4> heights{};
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const QPointF place = (cell + corners[corner]) / facets;
            heights[corner] = heightAt(place);
            corners[corner] = toPixel(place, heights[corner]);
        }
        if (std::ranges::min(heights) < 0) continue;
        painter.setBrush(facetColour(heights, facets));
        painter.drawPolygon(corners.data(), static_cast<int>(corners.size()));
    }
    painter.end();
    return image.scaled(image.size() / oversize, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace heuriscope::ui
