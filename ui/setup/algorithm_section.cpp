#include "ui/setup/algorithm_section.hpp"

#include <QStandardItemModel>

#include "engine/algorithms/registry.hpp"
#include "ui/setup/preset_button.hpp"
#include "ui/support/format.hpp"
#include "ui/widgets/parameter_form.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

AlgorithmSection::AlgorithmSection(Setup& setup)
    : Section(QString()),
      picker_(makeComboBox("algorithm", "Algorithm")),
      summary_(makeWrappingLabel("note")),
      caveat_(makeWrappingLabel("note")),
      presets_(new PresetButton([this] { return form().values(); })) {
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeLabel("ALGORITHM", "heading"), 1);
    heading->addWidget(presets_);
    setAccessibleName("Algorithm");
    column()->addLayout(heading);
    column()->addWidget(picker_);
    connect(presets_, &PresetButton::picked, this, [this](const ParameterValues& values) {
        form().setValues(values);
        Q_EMIT tuned();
    });
    column()->addWidget(summary_);
    for (const Algorithm& algorithm : algorithms()) {
        picker_->addItem(toQString(algorithm.title), toQString(algorithm.name));
        forms_.push_back(adopt(new ParameterForm(algorithm.parameters, 3)));
        forms_.back()->setObjectName(toQString(algorithm.name));
        column()->addWidget(forms_.back());
    }
    caveat_->setObjectName("caveat");
    column()->addWidget(caveat_);
    connect(this, &Section::edited, this, &AlgorithmSection::showCaveat);
    showSelected();
    connect(picker_, &QComboBox::currentIndexChanged, this, &AlgorithmSection::showSelected);
    connect(&setup, &Setup::instanceChanged, this, [this, &setup] { suitInstance(setup); });
    bind(setup, Setup::Part::algorithm);
}

void AlgorithmSection::present(const RunSpec& spec) {
    picker_->setCurrentIndex(picker_->findData(toQString(spec.algorithm)));
    form().setValues(spec.parameters);
}

void AlgorithmSection::fill(RunSpec& spec) const {
    spec.algorithm = picker_->currentData().toString().toStdString();
    spec.parameters = form().values();
}

ParameterForm& AlgorithmSection::form() const {
    return *forms_.at(picker_->currentIndex());
}

void AlgorithmSection::showValues(const ParameterValues& some) {
    form().setSome(some);
}

void AlgorithmSection::suitInstance(const Setup& setup) {
    const auto& items = dynamic_cast<QStandardItemModel&>(*picker_->model());
    for (int index = 0; index < picker_->count(); ++index)
        items.item(index)->setEnabled(!setup.hasFunction() || algorithms()[index].evolvesPopulation);
    picker_->setCurrentIndex(picker_->findData(toQString(setup.draft().algorithm)));
}

void AlgorithmSection::showChosen(const RunSpec& settled) {
    forms_.at(picker_->findData(toQString(settled.algorithm)))->showChosen(settled.parameters);
}

void AlgorithmSection::showCaveat() {
    try {
        const int index = picker_->currentIndex();
        const bool races = algorithms()[index].isAsynchronous(forms_.at(index)->values());
        setOptionalText(caveat_, races ? "Asynchronous: a seed need not repeat a run." : "");
    } catch (const InputError&) {
        return;  // The field says what is wrong.
    }
}

void AlgorithmSection::showSelected() {
    const Algorithm& algorithm = algorithms()[picker_->currentIndex()];
    presets_->setAlgorithm(algorithm);
    summary_->setText(toQString(algorithm.summary));
    summary_->setToolTip("An iteration is " + toQString(algorithm.iteration) + ".");
    for (ParameterForm* form : forms_) form->setVisible(form == forms_.at(picker_->currentIndex()));
    Q_EMIT edited();
}

}  // namespace heuriscope::ui
