#include "ui/panels/device_section.hpp"

#include "ui/models/background.hpp"
#include "ui/models/format.hpp"
#include "ui/panels/parameter_form.hpp"
#include "ui/panels/widgets.hpp"

namespace heuriscope::ui {
namespace {

std::vector<Parameter> seedField() {
    return {{"seed",
             "Seed",
             "The same seed and parameters give the same search on every device.",
             Parameter::Type::integer,
             0,
             9e15,
             {},
             static_cast<std::int64_t>(RunSpec().seed)}};
}

}  // namespace

DeviceSection::DeviceSection()
    : Section(QString()),
      picker_(makeComboBox("device", "Device")),
      seed_(adopt(new ParameterForm(seedField(), 1))),
      note_(makeWrappingLabel("note")) {
    const int cores = wholeCpu().units;
    offer("auto", "Automatic");
    offer("cpu", cores > 1 ? QString("CPU, all %1 threads").arg(cores) : "CPU");
    for (int threads = 1; threads < cores; threads *= 2) {
        offer(QString("cpu:%1").arg(threads),
              threads == 1 ? "CPU, 1 thread" : QString("CPU, %1 threads").arg(threads));
    }
    auto* row = new QGridLayout;
    row->setSpacing(6);
    row->addLayout(captioned("Device", picker_), 0, 0, 1, 2, Qt::AlignTop);
    row->addWidget(seed_, 0, 2);
    for (int cell = 0; cell < 3; ++cell) row->setColumnStretch(cell, 1);
    column()->addLayout(row);
    column()->addWidget(note_);
    note_->setObjectName("deviceNote");
    note_->hide();

    connect(picker_, &QComboBox::currentIndexChanged, this, &Section::edited);
    inBackground(
        this, [] { return surveyGpus(); }, [this](const GpuSurvey& survey) { addGpus(survey); });
}

void DeviceSection::present(const RunSpec& spec) {
    const QString request = toQString(spec.devices);
    const int known = picker_->findData(request);
    picker_->setCurrentIndex(known >= 0 ? known : offer(request, request));
    ParameterValues seed;
    seed.set("seed", std::to_string(spec.seed));
    seed_->setValues(seed);
}

void DeviceSection::fill(RunSpec& spec) const {
    spec.devices = picker_->currentData().toString().toStdString();
    spec.seed = static_cast<std::uint64_t>(seed_->values().get<std::int64_t>("seed"));
}

int DeviceSection::offer(const QString& request, const QString& title) {
    if (picker_->findData(request) < 0) picker_->addItem(title, request);
    const int place = picker_->findData(request);
    picker_->setItemText(place, title);
    return place;
}

void DeviceSection::addGpus(const GpuSurvey& survey) {
    for (const DeviceInfo& gpu : survey.gpus)
        offer(toQString(gpu.id()), toQString(gpu.name + " (" + gpu.id() + ")"));
    offer("auto", survey.gpus.empty() ? "Automatic: CPU" : "Automatic: GPU");
    if (survey.gpus.empty()) setOptionalText(note_, "On the CPU, as " + toQString(survey.whyNone) + ".");
}

}  // namespace heuriscope::ui
