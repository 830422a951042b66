#include "ui/watch/pace_control.hpp"

#include <QHBoxLayout>
#include <QSlider>

#include "ui/support/format.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kStepsPerDecade = 10;
constexpr int kFlatOut = 4 * kStepsPerDecade + 1;

Pace paceAt(int position) {
    if (position == kFlatOut) return std::nullopt;
    // Two significant digits.
    const double unit = std::pow(10, position / kStepsPerDecade - 1);
    return unit *
           std::round(std::pow(10, 1 + static_cast<double>(position % kStepsPerDecade) / kStepsPerDecade));
}

}  // namespace

PaceControl::PaceControl() : slider_(new QSlider(Qt::Horizontal)), value_(makeLabel({})) {
    slider_->setObjectName("pace");
    slider_->setAccessibleName("Pace");
    slider_->setToolTip("Iterations a second. The pace never changes the search, only how fast it goes.");
    slider_->setRange(0, kFlatOut);
    slider_->setValue(kFlatOut);
    slider_->setPageStep(kStepsPerDecade / 2);
    slider_->setFixedWidth(150);
    value_->setFixedWidth(120);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(10);
    row->addWidget(makeLabel("Pace", "note"));
    row->addWidget(slider_);
    row->addWidget(value_);
    announce();

    connect(slider_, &QSlider::valueChanged, this, &PaceControl::announce);
    connect(slider_, &QSlider::actionTriggered, &easing_, &QVariantAnimation::stop);
    connect(slider_, &QSlider::sliderPressed, &easing_, &QVariantAnimation::stop);
    connect(&easing_, &QVariantAnimation::valueChanged, this, [this](const QVariant& position) {
        if (easing_.state() == QVariantAnimation::Running) slider_->setValue(position.toInt());
    });
}

Pace PaceControl::chosenPace() const {
    return paceAt(easing_.state() == QVariantAnimation::Running ? easing_.endValue().toInt()
                                                                : slider_->value());
}

void PaceControl::setPace(Pace pace) {
    easing_.stop();
    const double position = pace ? std::min(kStepsPerDecade * std::log10(*pace), kFlatOut - 1.0) : kFlatOut;
    slider_->setValue(static_cast<int>(std::lround(position)));
}

void PaceControl::easeIn() {
    constexpr int kSlowStart = 4;
    constexpr int kMilliseconds = 8000;
    if (slider_->value() <= kSlowStart) return;
    easing_.setStartValue(kSlowStart);
    easing_.setEndValue(slider_->value());
    easing_.setDuration(kMilliseconds);
    easing_.setEasingCurve(QEasingCurve::InQuart);
    slider_->setValue(kSlowStart);
    easing_.start();
}

void PaceControl::finishEasing() {
    setPace(chosenPace());
}

void PaceControl::announce() {
    const Pace pace = paceAt(slider_->value());
    value_->setText(pace ? formatNumber(*pace) + (*pace == 1 ? " step/s" : " steps/s") : "Flat out");
    Q_EMIT paceChanged(pace);
}

}  // namespace heuriscope::ui
