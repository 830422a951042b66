#include "ui/plots/maps/ink_canvas.hpp"

#include <algorithm>

namespace heuriscope::ui {
namespace {

/// Two channels at a time. `share` is of 256.
QRgb blend(QRgb under, QRgb over, unsigned share) {
    constexpr unsigned kEven = 0x00FF00FF;
    const auto mix = [&](int shift) {
        return ((under >> shift & kEven) * (256 - share) + (over >> shift & kEven) * share) >> 8 & kEven;
    };
    return mix(0) | mix(8) << 8;
}

}  // namespace

InkCanvas::InkCanvas(const QRectF& area, double pixelRatio, double opacity)
    : origin_(area.topLeft()),
      ratio_(pixelRatio),
      opacity_(256 * opacity),
      image_((area.size() * pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied),
      pixels_(reinterpret_cast<QRgb*>(image_.bits())),
      width_(image_.width()),
      height_(image_.height()) {
    image_.setDevicePixelRatio(pixelRatio);
    image_.fill(Qt::transparent);
}

void InkCanvas::add(const QLineF& line, QRgb colour) {
    const QPointF along = (line.p2() - line.p1()) * ratio_;
    const double length = std::sqrt(QPointF::dotProduct(along, along));
    const int samples = 1 + static_cast<int>(length);
    const auto share = static_cast<unsigned>(std::max(opacity_ * length / samples, 16.0));
    const QPointF step = along / samples;
    QPointF at = (line.p1() - origin_) * ratio_ + step / 2;
    for (int sample = 0; sample < samples; ++sample, at += step) {
        const auto x = static_cast<unsigned>(static_cast<int>(at.x()));
        const auto y = static_cast<unsigned>(static_cast<int>(at.y()));
        if (x >= width_ || y >= height_) continue;
        QRgb& pixel = pixels_[std::size_t{y} * width_ + x];
        pixel = blend(pixel, colour, share);
    }
}

}  // namespace heuriscope::ui
