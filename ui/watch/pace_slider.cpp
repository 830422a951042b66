#include "ui/watch/pace_slider.hpp"

#include "ui/support/format.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

QSlider* makePaceSlider(Pacing& pacing, const QString& id, QLabel* value) {
    auto* slider = named(new QSlider(Qt::Horizontal), id, "Pace");
    slider->setToolTip("Iterations a second. The pace never changes the search, only how fast it goes.");
    slider->setRange(0, Pacing::kFlatOut);
    slider->setPageStep(Pacing::kStepsPerDecade / 2);
    const auto show = [&pacing, slider, value](Pace pace) {
        const QSignalBlocker notChosen(slider);
        slider->setValue(pacing.position());
        value->setText(pace ? formatNumber(*pace) + (*pace == 1 ? " step/s" : " steps/s") : "Flat out");
    };
    show(pacing.pace());
    QObject::connect(&pacing, &Pacing::changed, slider, show);
    QObject::connect(slider, &QSlider::valueChanged, &pacing, &Pacing::choose);
    QObject::connect(slider, &QSlider::sliderPressed, &pacing,
                     [&pacing] { pacing.choose(pacing.position()); });
    return slider;
}

}  // namespace heuriscope::ui
