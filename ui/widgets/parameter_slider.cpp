#include "ui/widgets/parameter_slider.hpp"

#include <QWheelEvent>
#include <algorithm>

#include "ui/plots/axis.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kSteps = 200;

}  // namespace

ParameterSlider::ParameterSlider(const Parameter& parameter)
    : QSlider(Qt::Horizontal),
      range_(parameter.slider.value()),
      whole_(parameter.type == Parameter::Type::integer) {
    setObjectName(toQString(parameter.name) + "Slider");
    setAccessibleName(toQString(parameter.label));
    setRange(0, kSteps);
    setSingleStep(2);
    setPageStep(20);
}

QString ParameterSlider::text() const {
    const double share = static_cast<double>(value()) / kSteps;
    if (!range_.logarithmic) return QString::number(Range{range_.lowest, range_.highest}.at(share), 'g', 3);
    const double number =
        QString::number(range_.lowest * std::pow(range_.highest / range_.lowest, share), 'g', 2).toDouble();
    return whole_ ? QString::number(std::llround(number)) : QString::number(number);
}

void ParameterSlider::showValue(const ParameterValue& value) {
    const auto given = parseReal(toText(value));
    if (!given || isSliderDown() || *given == text().toDouble()) return;
    const double number = std::clamp(*given, range_.lowest, range_.highest);
    const double share = range_.logarithmic
                             ? std::log(number / range_.lowest) / std::log(range_.highest / range_.lowest)
                             : Range{range_.lowest, range_.highest}.shareOf(number);
    const QSignalBlocker quietly(this);
    setValue(static_cast<int>(std::lround(share * kSteps)));
}

void ParameterSlider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

}  // namespace heuriscope::ui
