#include "ui/session/pacing.hpp"

#include <utility>

namespace heuriscope::ui {

Pacing::Pacing(Pace pace)
    : chosen_(pace ? qRound(std::min(kStepsPerDecade * std::log10(*pace), kFlatOut - 1.0)) : kFlatOut),
      position_(chosen_) {
    connect(&easing_, &QVariantAnimation::valueChanged, this, [this](const QVariant& position) {
        if (easing_.state() == QVariantAnimation::Running) moveTo(position.toInt());
    });
}

Pace Pacing::pace() const {
    if (position_ == kFlatOut) return std::nullopt;
    // Two significant digits.
    const double unit = std::pow(10, position_ / kStepsPerDecade - 1);
    return unit *
           std::round(std::pow(10, 1 + static_cast<double>(position_ % kStepsPerDecade) / kStepsPerDecade));
}

void Pacing::choose(int position) {
    easing_.stop();
    moveTo(chosen_ = position);
}

void Pacing::easeIn() {
    constexpr int kSlowStart = 4;
    constexpr int kMilliseconds = 8000;
    if (chosen_ <= kSlowStart || position_ < chosen_) return;
    easing_.setStartValue(kSlowStart);
    easing_.setEndValue(chosen_);
    easing_.setDuration(kMilliseconds);
    easing_.setEasingCurve(QEasingCurve::InQuart);
    moveTo(kSlowStart);
    easing_.start();
}

void Pacing::slowTo(double iterationsPerSecond) {
    easing_.stop();
    moveTo(std::clamp(qRound(kStepsPerDecade * std::log10(iterationsPerSecond)), 0, chosen_));
}

void Pacing::moveTo(int position) {
    if (std::exchange(position_, position) != position) Q_EMIT changed(pace());
}

}  // namespace heuriscope::ui
