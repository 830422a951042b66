#include "ui/panels/watch_page.hpp"

#include <QAction>
#include <QSplitter>
#include <QVBoxLayout>

#include "ui/panels/stats_strip.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/theme/icons.hpp"
#include "ui/views/convergence_view.hpp"
#include "ui/views/device_view.hpp"
#include "ui/views/tour_view.hpp"
#include "ui/views/waiting_view.hpp"

namespace heuriscope::ui {

WatchPage::WatchPage()
    : stats_(new StatsStrip),
      tour_(new TourView),
      convergence_(new ConvergenceView),
      tourCard_(new FigureCard(tour_)),
      convergenceCard_(new FigureCard(convergence_)),
      waitingCard_(new FigureCard(new WaitingView)),
      deviceCard_(new FigureCard(new DeviceView)),
      panes_(new QSplitter),
      abscissa_(makeComboBox("abscissa", "Horizontal axis", "quiet")),
      ordinate_(makeComboBox("ordinate", "Vertical axis", "quiet")) {
    constexpr int kGap = 10;
    auto* charts = new QWidget;
    auto* chartColumn = new QVBoxLayout(charts);
    chartColumn->setContentsMargins({});
    chartColumn->setSpacing(kGap);
    chartColumn->addWidget(convergenceCard_, 3);
    chartColumn->addWidget(waitingCard_, 2);
    chartColumn->addWidget(deviceCard_);
    panes_->addWidget(tourCard_);
    panes_->addWidget(charts);
    panes_->setHandleWidth(kGap);
    panes_->setChildrenCollapsible(false);
    panes_->setSizes({5900, 4100});  // Shares, since both exceed any screen.

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(kGap);
    column->addWidget(stats_);
    column->addWidget(panes_, 1);
    setFocusProxy(tour_);
    addZoomActions();
    addAxisChoices();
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
    add("zoomIn", "Zoom &in", {QKeySequence::ZoomIn, QKeySequence("Ctrl+=")},
        [this] { tour_->zoomBy(kZoomStep); });
    add("zoomOut", "Zoom &out", {QKeySequence::ZoomOut}, [this] { tour_->zoomBy(1 / kZoomStep); });
    QAction* fit = add("fit", "&Fit to view", {QKeySequence("Ctrl+0")}, [this] {
        tour_->fit();
        convergence_->fit();
    });
    fit->setIcon(themedIcon("fit", &Theme::muted));
    fit->setToolTip("Fit to view (Ctrl+0). Scroll to zoom and drag to move.");
    tourCard_->addControl(makeButton(fit));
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
    connect(abscissa_, &QComboBox::currentIndexChanged, this,
            [this](int index) { convergence_->setAbscissa(static_cast<Abscissa>(index)); });
    connect(ordinate_, &QComboBox::currentIndexChanged, this,
            [this](int index) { convergence_->setOrdinate(static_cast<Ordinate>(index)); });
}

void WatchPage::setFrame(const Frame& frame) {
    stats_->setFrame(frame);
    const bool latency = frame.scene && frame.scene->problem.isLatency();
    waitingCard_->setVisible(latency);
    for (FigureCard* card : cards()) {
        if (frame.scene) card->figure()->setFrame(frame);
        card->saveAction()->setEnabled(frame.snapshot && (latency || card != waitingCard_));
    }
}

void WatchPage::restore(const Preferences& preferences) {
    abscissa_->setCurrentIndex(static_cast<int>(preferences.abscissa));
    ordinate_->setCurrentIndex(static_cast<int>(preferences.ordinate));
    panes_->restoreState(preferences.panes);
}

void WatchPage::store(Preferences& preferences) const {
    preferences.abscissa = convergence_->options().abscissa;
    preferences.ordinate = convergence_->options().ordinate;
    preferences.panes = panes_->saveState();
}

}  // namespace heuriscope::ui
