#include "ui/panels/setup_panel.hpp"

#include <QEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include "ui/panels/algorithm_section.hpp"
#include "ui/panels/device_section.hpp"
#include "ui/panels/instance_section.hpp"
#include "ui/panels/stop_section.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kMargin = 14;
constexpr const char* kFunctionStall = "500";

int panelWidth() {
    return 21 * theme().fontPixels + 2 * kMargin;
}

}  // namespace

SetupPanel::SetupPanel()
    : instance_(new InstanceSection),
      algorithm_(new AlgorithmSection),
      sections_{instance_, algorithm_, new DeviceSection, new StopSection},
      apply_(new QPushButton("Run with these settings")) {
    setObjectName("sidebar");
    setFixedWidth(panelWidth());
    auto* content = new QWidget;
    content->setObjectName("sidebarContent");
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(kMargin, 10, kMargin, 8);
    column->setSpacing(12);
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

    connect(instance_, &InstanceSection::picked, this, &SetupPanel::instancePicked);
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

void SetupPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) setFixedWidth(panelWidth());
    QFrame::changeEvent(event);
}

void SetupPanel::updateApplyButton() {
    try {
        apply_->setVisible(started_ && spec() != *started_);
    } catch (const InputError&) {
        apply_->hide();  // The field says what is wrong.
    }
}

}  // namespace heuriscope::ui
