#include "ui/present/live_sliders.hpp"

#include <algorithm>

#include "ui/support/format.hpp"
#include "ui/widgets/fitted_label.hpp"
#include "ui/widgets/parameter_slider.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

/// Algorithms declare the sizes of their populations first, and then what shapes the search.
std::vector<Parameter> mainSliders(const Algorithm& algorithm) {
    constexpr std::size_t kMost = 3;
    std::vector<Parameter> main;
    std::ranges::copy_if(algorithm.parameters, std::back_inserter(main),
                         [](const Parameter& parameter) { return parameter.slider && !parameter.secondary; });
    if (main.size() > kMost) main.erase(main.begin());
    main.resize(std::min(main.size(), kMost));
    return main;
}

}  // namespace

LiveSliders::LiveSliders(Workspace& workspace) : workspace_(workspace) {
    layOut(this, makeColumn({}, 4));
    connect(&workspace.setup, &Setup::changed, this, &LiveSliders::follow);
    connect(&workspace.timeline, &Timeline::frameChanged, this, &LiveSliders::follow);
}

void LiveSliders::follow() {
    const auto& [scene, run, latest] = workspace_.timeline.frame();
    if (!scene) return;
    if (std::exchange(algorithm_, scene->algorithm) != scene->algorithm) {
        for (const Row& row : std::exchange(rows_, {})) delete row.widget;
        for (const Parameter& parameter : mainSliders(*algorithm_)) addRow(parameter);
    }
    const Setup& setup = workspace_.setup;
    const bool isSetUp = setup.algorithm().name == algorithm_->name;
    setEnabled(isSetUp);
    const ParameterValues used = run ? run->parameters() : ParameterValues();
    for (const auto& [parameter, widget, slider, value] : rows_) {
        std::string text = isSetUp ? setup.draft().parameters.text(parameter.name) : "auto";
        if (text == "auto") text = used.text(parameter.name);
        slider->showValue(text);
        const std::optional<double> number = parseReal(text);
        value->setText(number ? QString::number(*number, 'g', 4) : toQString(text));
    }
}

void LiveSliders::addRow(const Parameter& parameter) {
    auto* slider = new ParameterSlider(parameter);
    slider->setObjectName(toQString(parameter.name) + "Presented");
    QLabel* value = makeLabel({}, "title");
    QWidget* row = makeSliderRow(toQString(parameter.label), value, slider);
    row->setToolTip("<p>" + toQString(parameter.help).toHtmlEscaped() + "</p>");
    layout()->addWidget(row);
    rows_.push_back({parameter, row, slider, value});
    connect(slider, &QSlider::valueChanged, this, [this, parameter, slider] {
        workspace_.setup.setParameter(parameter.name, parameter.parse(slider->text().toStdString()));
        workspace_.launcher.tune();
    });
}

QWidget* makeSliderRow(const QString& name, QLabel* value, QWidget* slider) {
    auto* label = new FittedLabel("note");
    label->setText(name);
    return layOut(new QWidget, makeColumn({makeRow({{label, 1}, value}, 6), slider}, 0));
}

}  // namespace heuriscope::ui
