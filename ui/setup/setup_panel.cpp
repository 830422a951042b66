#include "ui/setup/setup_panel.hpp"

#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <utility>

#include "engine/algorithms/registry.hpp"
#include "ui/setup/algorithm_section.hpp"
#include "ui/setup/device_section.hpp"
#include "ui/setup/instance_section.hpp"
#include "ui/setup/stop_section.hpp"
#include "ui/widgets/parameter_form.hpp"

namespace heuriscope::ui {
namespace {

constexpr const char* kFunctionStall = "500";

}  // namespace

SetupPanel::SetupPanel()
    : instance_(new InstanceSection),
      algorithm_(new AlgorithmSection),
      sections_{instance_, algorithm_, new DeviceSection, new StopSection},
      apply_(new QPushButton) {
    setObjectName("sidebar");
    auto* content = new QWidget;
    content->setObjectName("sidebarContent");
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(kMargin, 8, kMargin, 6);
    column->setSpacing(10);
    for (Section* section : sections_) {
        column->addWidget(section);
        connect(section, &Section::edited, this, &SetupPanel::updateApplyButton);
        connect(section, &Section::submitted, this, &SetupPanel::runRequested);
    }
    column->addStretch(1);
    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFocusPolicy(Qt::NoFocus);

    apply_->setObjectName("apply");
    apply_->setProperty("class", "primary");
    apply_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(scroller);
    layout->addWidget(apply_);

    connect(algorithm_, &Section::tuned, this, &SetupPanel::tuned);
    connect(instance_, &InstanceSection::picked, this, &SetupPanel::instancePicked);
    connect(instance_, &InstanceSection::moreWanted, this, &SetupPanel::moreInstancesWanted);
    connect(apply_, &QPushButton::clicked, this, &SetupPanel::runRequested);
}

RunSpec SetupPanel::spec() const {
    RunSpec spec;
    for (const Section* section : sections_) section->fill(spec);
    return spec;
}

void SetupPanel::setSpec(const RunSpec& spec) {
    for (Section* section : sections_) section->present(spec);
}

const std::shared_ptr<const LoadedInstance>& SetupPanel::loaded() const {
    return instance_->loaded();
}

void SetupPanel::setLoaded(std::shared_ptr<const LoadedInstance> loaded) {
    instance_->setLoaded(std::move(loaded));
    algorithm_->offerFor(instance_->hasFunction());
}

void SetupPanel::suitNewInstance(bool keepObjective) {
    RunSpec spec;
    if (keepObjective && !instance_->hasFunction()) instance_->fill(spec);
    spec.rounding.reset();
    instance_->present(spec);
    findChild<QLineEdit*>("target")->clear();
    // A function can be solved in milliseconds, and a full time limit would leave nothing of its curve to
    // see.
    auto* stall = findChild<QLineEdit*>("stall");
    if (stall->text().isEmpty() || stall->text() == kFunctionStall)
        stall->setText(instance_->hasFunction() ? kFunctionStall : "");
}

void SetupPanel::setStarted(const RunSpec& spec) {
    started_ = spec;
    updateApplyButton();
}

void SetupPanel::showChosen(const RunSpec& settled) {
    algorithm_->showChosen(settled);
}

void SetupPanel::setReach(Reach reach) {
    if (std::exchange(reach_, reach) != reach) updateApplyButton();
}

bool SetupPanel::hasRunsAlgorithm() const {
    return started_ && algorithm_->form().objectName().toStdString() == started_->algorithm;
}

RunSpec SetupPanel::startedWithLiveFields() const {
    RunSpec started = *started_;
    const ParameterValues fields = algorithm_->form().values();
    for (const Parameter& parameter : findAlgorithm(started.algorithm).parameters) {
        if (parameter.live) started.parameters.set(parameter.name, fields.all().at(parameter.name));
    }
    return started;
}

bool SetupPanel::canContinueRun() const {
    if (!hasRunsAlgorithm()) return false;
    RunSpec fields = spec();
    fields.devices = started_->devices;
    fields.split = started_->split;
    fields.sync = started_->sync;
    fields.stop = started_->stop;
    return fields == startedWithLiveFields();
}

bool SetupPanel::differsWithinReach() const {
    try {
        if (reach_ == Reach::nextRun || !hasRunsAlgorithm() || spec() == *started_) return false;
        return reach_ == Reach::fork ? canContinueRun() : spec() == startedWithLiveFields();
    } catch (const InputError&) {
        return false;  // The field says what is wrong.
    }
}

ParameterValues SetupPanel::liveChangesFrom(const ParameterValues& present) const {
    ParameterValues changes;
    const ParameterValues live = hasRunsAlgorithm() ? algorithm_->form().liveValues() : ParameterValues{};
    for (const auto& [name, value] : live.all()) {
        if (value != present.all().at(name)) changes.set(name, value);
    }
    return changes;
}

ParameterValues SetupPanel::takeLiveChanges() {
    if (!hasRunsAlgorithm() || !algorithm_->form().isValid()) return {};
    // A field that is still `auto` has not changed, though it comes to a number.
    ParameterValues changes;
    const RunSpec now = startedWithLiveFields();
    const ParameterValues candidates = liveChangesFrom(started_->parameters);
    for (const auto& [name, value] : candidates.all()) {
        if (now.parameters.all().at(name) != started_->parameters.all().at(name)) changes.set(name, value);
    }
    setStarted(now);
    return changes;
}

void SetupPanel::showLive(const ParameterValues& values) {
    if (!hasRunsAlgorithm()) return;
    algorithm_->form().showLive(values);
    if (algorithm_->form().isValid()) setStarted(startedWithLiveFields());
}

void SetupPanel::updateApplyButton() {
    const char* withinReach = reach_ == Reach::fork ? "Fork here with these settings" : "Apply to this run";
    apply_->setText(differsWithinReach() ? withinReach : "Run with these settings");
    try {
        apply_->setVisible(started_ && spec() != *started_);
    } catch (const InputError&) {
        apply_->hide();  // The field says what is wrong.
    }
}

}  // namespace heuriscope::ui
