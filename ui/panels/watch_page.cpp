#include "ui/panels/watch_page.hpp"

#include <QAction>
#include <QSplitter>
#include <QVBoxLayout>
#include <utility>

#include "ui/panels/stats_strip.hpp"
#include "ui/panels/variable_picker.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/theme/icons.hpp"
#include "ui/views/convergence_view.hpp"
#include "ui/views/device_view.hpp"
#include "ui/views/diversity_view.hpp"
#include "ui/views/gene_view.hpp"
#include "ui/views/landscape_view.hpp"
#include "ui/views/tour_view.hpp"
#include "ui/views/waiting_view.hpp"

namespace heuriscope::ui {

WatchPage::WatchPage()
    : stats_(new StatsStrip),
      tour_(new TourView),
      landscape_(new LandscapeView),
      convergence_(new ConvergenceView),
      diversity_(new DiversityView),
      tourCard_(new FigureCard(tour_)),
      landscapeCard_(new FigureCard(landscape_)),
      convergenceCard_(new FigureCard(convergence_)),
      waitingCard_(new FigureCard(new WaitingView)),
      genesCard_(new FigureCard(new GeneView)),
      diversityCard_(new FigureCard(diversity_)),
      deviceCard_(new FigureCard(new DeviceView)),
      chartColumn_(new QVBoxLayout),
      underRow_(new QHBoxLayout),
      variables_(new VariablePicker),
      panes_(new QSplitter),
      abscissa_(makeComboBox("abscissa", "Horizontal axis", "quiet")),
      ordinate_(makeComboBox("ordinate", "Vertical axis", "quiet")) {
    constexpr int kGap = 10;
    auto* stageColumn = new QVBoxLayout;
    stageColumn->addWidget(tourCard_, 1);
    stageColumn->addWidget(landscapeCard_, 1);
    stageColumn->addLayout(underRow_);
    underRow_->addWidget(genesCard_, 1);
    chartColumn_->addWidget(convergenceCard_, 3);
    chartColumn_->addWidget(waitingCard_, 2);
    chartColumn_->addWidget(deviceCard_);
    for (QBoxLayout* layout : std::array<QBoxLayout*, 2>{stageColumn, chartColumn_}) {
        auto* pane = new QWidget;
        layout->setContentsMargins({});
        layout->setSpacing(kGap);
        pane->setLayout(layout);
        panes_->addWidget(pane);
    }
    panes_->setHandleWidth(kGap);
    panes_->setChildrenCollapsible(false);
    panes_->setSizes({5900, 4100});  // Shares, since both exceed any screen.

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(kGap);
    column->addWidget(stats_);
    column->addWidget(panes_, 1);
    landscapeCard_->addControl(variables_);
    connect(variables_, &VariablePicker::picked, landscape_, &LandscapeView::setVariables);
    addZoomActions();
    addAxisChoices();
    arrangeFor(nullptr);
    setFrame({});
}

void WatchPage::addZoomActions() {
    const auto add = [this](const QString& id, const QString& text, const QList<QKeySequence>& keys,
                            auto act) {
        auto* action = new QAction(text, this);
        action->setObjectName(id);
        action->setShortcuts(keys);
        connect(action, &QAction::triggered, this, act);
        zoomActions_ << action;
        return action;
    };
    constexpr double kZoomStep = 1.5;
    const auto zoomBy = [this](double factor) {
        showsFunction() ? landscape_->zoomBy(factor) : tour_->zoomBy(factor);
    };
    add("zoomIn", "Zoom &in", {QKeySequence::ZoomIn, QKeySequence("Ctrl+=")}, [=] { zoomBy(kZoomStep); });
    add("zoomOut", "Zoom &out", {QKeySequence::ZoomOut}, [=] { zoomBy(1 / kZoomStep); });
    QAction* fit = add("fit", "&Fit to view", {QKeySequence("Ctrl+0")}, [this] {
        tour_->fit();
        landscape_->fit();
        convergence_->fit();
    });
    fit->setIcon(themedIcon("fit", &Theme::muted));
    fit->setToolTip("Fit to view (Ctrl+0). Scroll to zoom and drag to move.");
    for (FigureCard* card : {tourCard_, landscapeCard_}) card->addControl(makeButton(fit));
}

void WatchPage::addAxisChoices() {
    // In the order of the enumerations.
    ordinate_->addItems({"Cost", "Gap", "Log gap"});
    abscissa_->addItems({"Time", "Iterations", "Evaluations"});
    for (QComboBox* box : {ordinate_, abscissa_}) {
        box->setToolTip(box->accessibleName());
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        convergenceCard_->addControl(box);
    }
    connect(abscissa_, &QComboBox::currentIndexChanged, this, [this](int index) {
        convergence_->setAbscissa(static_cast<Abscissa>(index));
        diversity_->setAbscissa(static_cast<Abscissa>(index));
    });
    connect(ordinate_, &QComboBox::currentIndexChanged, this, [this](int index) {
        (showsFunction() ? functionOrdinate_ : routeOrdinate_) = static_cast<Ordinate>(index);
        convergence_->setOrdinate(static_cast<Ordinate>(index));
    });
}

void WatchPage::setFrame(const Frame& frame) {
    stats_->setFrame(frame);
    if (std::exchange(scene_, frame.scene) != frame.scene) arrangeFor(scene_.get());
    for (FigureCard* card : cards()) {
        if (frame.scene && !card->isHidden()) card->figure()->setFrame(frame);
        card->saveAction()->setEnabled(frame.snapshot && !card->isHidden());
    }
}

void WatchPage::arrangeFor(const Scene* scene) {
    const bool function = showsFunction();
    const bool latency = scene != nullptr && scene->isLatency();
    const bool population = scene != nullptr && scene->hasPopulation;
    // The column of charts has room for three.
    for (QBoxLayout* layout : {underRow_, chartColumn_}) layout->removeWidget(diversityCard_);
    if (latency) {
        underRow_->addWidget(diversityCard_, 1);
    } else {
        chartColumn_->insertWidget(1, diversityCard_, 2);
    }
    tourCard_->setVisible(!function);
    landscapeCard_->setVisible(function);
    waitingCard_->setVisible(latency);
    for (FigureCard* card : {genesCard_, diversityCard_}) card->setVisible(population);
    setFocusProxy(function ? static_cast<QWidget*>(landscape_) : tour_);
    if (function) variables_->setDimension(scene->problem.function()->dimension());
    ordinate_->setItemText(static_cast<int>(Ordinate::gap), function ? "Error" : "Gap");
    ordinate_->setItemText(static_cast<int>(Ordinate::logGap), function ? "Log error" : "Log gap");
    ordinate_->setCurrentIndex(static_cast<int>(function ? functionOrdinate_ : routeOrdinate_));
}

void WatchPage::restore(const Preferences& preferences) {
    abscissa_->setCurrentIndex(static_cast<int>(preferences.abscissa));
    functionOrdinate_ = preferences.functionOrdinate;
    ordinate_->setCurrentIndex(static_cast<int>(preferences.ordinate));
    panes_->restoreState(preferences.panes);
}

void WatchPage::store(Preferences& preferences) const {
    preferences.abscissa = convergence_->options().abscissa;
    preferences.ordinate = routeOrdinate_;
    preferences.functionOrdinate = functionOrdinate_;
    preferences.panes = panes_->saveState();
}

}  // namespace heuriscope::ui
