#include "ui/setup/setup_panel.hpp"

#include <QPushButton>
#include <QScrollArea>

#include "ui/setup/algorithm_section.hpp"
#include "ui/setup/device_section.hpp"
#include "ui/setup/instance_section.hpp"
#include "ui/setup/stop_section.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

QPushButton* makeApplyButton(const Setup& setup) {
    QPushButton* button = withLook(named(new QPushButton, "apply"), "primary");
    button->hide();
    QObject::connect(&setup, &Setup::changed, button, [&setup, button] {
        const char* withinReach =
            setup.reach() == Setup::Reach::fork ? "Fork here with these settings" : "Apply to this run";
        button->setText(setup.differsWithinReach() ? withinReach : "Run with these settings");
        button->setVisible(setup.differsFromRun());
    });
    return button;
}

}  // namespace

SetupPanel::SetupPanel(Workspace& workspace) {
    auto* instance = new InstanceSection(workspace.setup);
    auto* algorithm = new AlgorithmSection(workspace.setup);
    setObjectName("sidebar");
    QBoxLayout* column = makeColumn({}, 10);
    for (Section* section : std::array<Section*, 4>{instance, algorithm, new DeviceSection(workspace.setup),
                                                    new StopSection(workspace.setup)}) {
        column->addWidget(section);
        connect(section, &Section::submitted, &workspace.launcher, &Launcher::submit);
    }
    column->addStretch(1);
    auto* scroller = new QScrollArea;
    scroller->setWidget(layOut(named(new QWidget, "sidebarContent"), column, {kMargin, 8, kMargin, 6}));
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFocusPolicy(Qt::NoFocus);

    QPushButton* apply = makeApplyButton(workspace.setup);
    layOut(this, makeColumn({scroller, apply}, 0));

    connect(apply, &QPushButton::clicked, &workspace.launcher, &Launcher::submit);
    connect(algorithm, &Section::tuned, &workspace.launcher, &Launcher::tune);
    connect(instance, &InstanceSection::picked, &workspace, &Workspace::pick);
    connect(instance, &InstanceSection::moreWanted, this, &SetupPanel::moreInstancesWanted);
    connect(algorithm, &AlgorithmSection::picked, &workspace, &Workspace::runPickedAlgorithm);
    const auto showRun = [algorithm, &workspace] { algorithm->showRun(workspace.timeline.frame()); };
    connect(&workspace.timeline, &Timeline::frameChanged, this, showRun);
    connect(&workspace.setup, &Setup::changed, this, showRun);
}

}  // namespace heuriscope::ui
