#include "ui/watch/watch_page.hpp"

#include <QSplitter>
#include <algorithm>
#include <utility>

#include "engine/core/algorithm.hpp"
#include "ui/theme/icons.hpp"
#include "ui/watch/moves/chain_view.hpp"
#include "ui/watch/moves/crossover_view.hpp"
#include "ui/watch/moves/gain_view.hpp"
#include "ui/watch/moves/move_view.hpp"
#include "ui/watch/moves/offspring_view.hpp"
#include "ui/watch/moves/tally_view.hpp"
#include "ui/watch/populations/diversity_view.hpp"
#include "ui/watch/populations/gene_view.hpp"
#include "ui/watch/populations/landscape_view.hpp"
#include "ui/watch/progress/convergence_view.hpp"
#include "ui/watch/progress/device_view.hpp"
#include "ui/watch/progress/searches_view.hpp"
#include "ui/watch/progress/trace_view.hpp"
#include "ui/watch/routes/draw_view.hpp"
#include "ui/watch/routes/pair_view.hpp"
#include "ui/watch/routes/route_ends_menu.hpp"
#include "ui/watch/routes/tour_view.hpp"
#include "ui/watch/routes/waiting_view.hpp"
#include "ui/watch/stats_strip.hpp"
#include "ui/watch/variable_picker.hpp"
#include "ui/widgets/axis_choices.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

WatchPage::WatchPage(Workspace& workspace)
    : workspace_(workspace),
      tabs_(new ViewTabs),
      stats_(new StatsStrip),
      tour_(new TourView),
      landscape_(new LandscapeView),
      convergence_(new ConvergenceView),
      diversity_(new DiversityView),
      move_(new MoveView),
      chain_(new ChainView),
      crossover_(new CrossoverView),
      offspring_(new OffspringView),
      gains_(new GainView),
      pair_(new PairView),
      draw_(new DrawView),
      waiting_(new WaitingView),
      genes_(new GeneView),
      traces_(new TraceView),
      devices_(new DeviceView),
      tallies_(new TallyView),
      searches_(new SearchesView),
      chartColumn_(new QVBoxLayout),
      underRow_(new QHBoxLayout),
      variables_(new VariablePicker(*landscape_)),
      panes_(new QSplitter) {
    for (Figure* figure : std::initializer_list<Figure*>{
             tour_, landscape_, convergence_, waiting_, genes_, diversity_, traces_, devices_, move_, chain_,
             crossover_, offspring_, tallies_, gains_, searches_, pair_, draw_})
        cards_.push_back(new FigureCard(figure));
    layOutCards();
    cardOf(landscape_)->addControl(variables_);
    addZoomActions();
    addRouteEndsMenu(*tour_, workspace);
    followAxes(workspace.watchAxes);
    addNeighbourhoodChoice();
    suitScene();
    setFrame({});
    requestProbes();

    connect(tabs_, &QTabBar::currentChanged, this, &WatchPage::changeTab);
    connect(draw_, &DrawView::drawn, &workspace.drawings, &DrawingHistory::draw);
    connect(&workspace.timeline, &Timeline::frameChanged, this, &WatchPage::setFrame);
    connect(&workspace.companion, &RunController::frameChanged, pair_, &PairView::setCompanion);
    connect(&workspace.launcher, &Launcher::aboutToChange, tabs_, &ViewTabs::offerFor);
    // Out of any field, so that Space pauses.
    connect(&workspace.launcher, &Launcher::changed, this, [this] { setFocus(); });
}

FigureCard* WatchPage::cardOf(const Figure* figure) const {
    return *std::ranges::find(cards_, figure, &FigureCard::figure);
}

void WatchPage::layOutCards() {
    constexpr int kGap = 10;
    auto* stageColumn = new QVBoxLayout;
    for (const Figure* figure : std::initializer_list<Figure*>{tour_, landscape_, move_, chain_, crossover_,
                                                               offspring_, searches_, pair_, draw_})
        stageColumn->addWidget(cardOf(figure), 1);
    stageColumn->addLayout(underRow_);
    underRow_->addWidget(cardOf(genes_), 1);
    chartColumn_->addWidget(cardOf(convergence_), 3);
    chartColumn_->addWidget(cardOf(traces_), 3);
    chartColumn_->addWidget(cardOf(waiting_), 2);
    chartColumn_->addWidget(cardOf(devices_));
    chartColumn_->addWidget(cardOf(gains_), 1);
    chartColumn_->addWidget(cardOf(tallies_));
    for (QBoxLayout* layout : std::array<QBoxLayout*, 2>{stageColumn, chartColumn_}) {
        layout->setSpacing(kGap);
        panes_->addWidget(layOut(new QWidget, layout));
    }
    panes_->setHandleWidth(kGap);
    panes_->setChildrenCollapsible(false);
    panes_->setSizes({5900, 4100});  // Shares, since both exceed any screen.
    layOut(this, makeColumn({stats_, {panes_, 1}}, kGap));
}

void WatchPage::addZoomActions() {
    const auto add = [this](const QString& id, const QString& text, const QList<QKeySequence>& keys,
                            auto act) {
        QAction* action = makeCommand(this, id, text, {}, act);
        action->setShortcuts(keys);
        zoomActions_ << action;
        return action;
    };
    constexpr double kZoomStep = 1.5;
    const auto zoomBy = [this](double factor) {
        showsFunction() ? landscape_->zoomBy(factor) : mapOnShow()->zoomBy(factor);
    };
    add("zoomIn", "Zoom &in", {QKeySequence::ZoomIn, QKeySequence("Ctrl+=")}, [=] { zoomBy(kZoomStep); });
    add("zoomOut", "Zoom &out", {QKeySequence::ZoomOut}, [=] { zoomBy(1 / kZoomStep); });
    QAction* fit = add("fit", "&Fit to view", {QKeySequence("Ctrl+0")}, [this] {
        mapOnShow()->fit();
        landscape_->fit();
        convergence_->fit();
    });
    fit->setIcon(themedIcon("fit", &Theme::muted));
    fit->setToolTip("Fit to view (Ctrl+0). Scroll to zoom and drag to move.");
    for (const Figure* figure : std::initializer_list<Figure*>{tour_, landscape_, move_, chain_, crossover_,
                                                               offspring_, pair_, draw_})
        cardOf(figure)->addControl(makeButton(fit));
}

void WatchPage::followAxes(ChartAxes& axes) {
    addAxisChoices(*cardOf(convergence_), axes, "abscissa", "ordinate");
    const auto show = [this](Abscissa abscissa, Ordinate ordinate) {
        convergence_->setAxes(abscissa, ordinate);
        diversity_->setAbscissa(abscissa);
    };
    show(axes.choices().abscissa, axes.ordinate());
    connect(&axes, &ChartAxes::changed, this, show);
}

void WatchPage::addNeighbourhoodChoice() {
    QStringList choices{"This step's"};
    for (int kind = 0; kind < kNeighbourhoods; ++kind) choices << moveName(static_cast<MoveKind>(kind));
    QComboBox* box = addChoice(*cardOf(gains_), "gainsOf", "Neighbourhood", choices);
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) {
        gains_->setNeighbourhood(index > 0 ? std::optional(static_cast<Neighbourhood>(index - 1))
                                           : std::nullopt);
    });
}

void WatchPage::addDrawingActions(const QList<QAction*>& actions) {
    DrawingHistory& history = workspace_.drawings;
    QAction* undo = makeAction(this, "undo", "Undo", QKeySequence::Undo);
    QAction* redo = makeAction(this, "redo", "Redo", QKeySequence("Ctrl+Shift+Z"));
    for (QAction* action : actions + QList{undo, redo})
        cardOf(draw_)->addControl(
            makeButton(action, action->icon().isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonIconOnly));
    const auto showHistory = [&history, undo, redo] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
    };
    connect(undo, &QAction::triggered, &history, &DrawingHistory::undo);
    connect(redo, &QAction::triggered, &history, &DrawingHistory::redo);
    connect(&history, &DrawingHistory::historyChanged, this, showHistory);
    showHistory();
}

void WatchPage::setFrame(const Frame& frame) {
    stats_->setFrame(frame);
    landscape_->setRunFile(workspace_.controller.path());
    const bool wasOnOneCpu = isOnOneCpu_;
    if (const auto& run = frame.snapshot)
        isOnOneCpu_ = run->devices.size() == 1 && run->devices.front().info.backend == Backend::cpu;
    if (std::exchange(frame_, frame).scene != frame.scene || wasOnOneCpu != isOnOneCpu_) suitScene();
    feedCards();
}

void WatchPage::changeTab() {
    arrange();
    feedCards();
    requestProbes();
    if (!tabs_->hasFocus()) Q_EMIT workspace_.pageWanted(WindowPage::watch);
    workspace_.companion.setWanted(tabs_->current() == ViewTab::pair);
}

bool WatchPage::stepWithin() {
    Timeline& timeline = workspace_.timeline;
    const bool rests = workspace_.controller.phase() == Phase::paused || timeline.isRewound();
    const bool inMoves = rests && tabs_->current() == ViewTab::moves;
    if (inMoves && stepwiseView() != nullptr && stepwiseView()->showNextStep()) return true;
    if (inMoves && movesView() == move_ && move_->showNextStep()) {
        gains_->setStep(move_->step());
        return true;
    }
    if (!timeline.isRewound()) return false;
    timeline.stopPlaying();
    timeline.seek(timeline.place() + 1);
    return true;
}

void WatchPage::feedCards() {
    for (FigureCard* card : cards_) {
        if (frame_.scene && !card->isHidden()) card->figure()->setFrame(frame_);
        card->saveAction()->setEnabled(frame_.snapshot && !card->isHidden());
    }
    if (tabs_->current() == ViewTab::moves) gains_->setStep(move_->step());
}

StepwiseView* WatchPage::stepwiseView() const {
    if (offers(probeType<ChainReport>())) return chain_;
    return offers(probeType<CrossoverReport>()) ? crossover_ : nullptr;
}

MapView* WatchPage::movesView() const {
    if (stepwiseView() != nullptr) return stepwiseView();
    return offers(probeType<Offspring>()) ? offspring_ : move_;
}

MapView* WatchPage::mapOnShow() const {
    if (tabs_->current() == ViewTab::moves) return movesView();
    if (tabs_->current() == ViewTab::draw) return draw_;
    return tabs_->current() == ViewTab::pair ? static_cast<MapView*>(pair_) : tour_;
}

/// For any problem and algorithm. The largest come first.
std::vector<Figure*> WatchPage::figuresOfTab() const {
    switch (tabs_->current()) {
        case ViewTab::moves: return {move_, chain_, crossover_, offspring_, gains_, tallies_, traces_};
        case ViewTab::searches: return {searches_, convergence_, devices_};
        case ViewTab::pair: return {pair_};
        case ViewTab::draw: return {draw_, convergence_, devices_};
        case ViewTab::overview: break;
    }
    return {tour_, landscape_, convergence_, devices_, waiting_, genes_, diversity_, traces_};
}

std::vector<Figure*> WatchPage::figuresOnShow() const {
    std::vector<Figure*> figures = figuresOfTab();
    const auto keepIf = [&figures](bool isWanted, std::initializer_list<Figure*> some) {
        for (Figure* figure : some) {
            if (!isWanted) std::erase(figures, figure);
        }
    };
    keepIf(false, {chain_, crossover_, offspring_});
    if (tabs_->current() == ViewTab::moves && movesView() != move_)
        figures = {movesView(), convergence_, devices_, traces_};
    keepIf(showsFunction(), {landscape_});
    keepIf(!showsFunction(), {tour_});
    keepIf(frame_.scene && frame_.scene->isLatency(), {waiting_});
    // An algorithm's own curves say more than these, and there is no room for both.
    const bool hasTraces = offers(probeType<Traces>());
    keepIf(hasTraces, {traces_});
    keepIf(frame_.scene && frame_.scene->hasPopulation && !hasTraces, {genes_, diversity_});
    keepIf(!isOnOneCpu_ || !(hasTraces || offers(probeType<MarkedEdges>())), {devices_});
    return figures;
}

/// Not only for the figures on show, since a short run can be over before its first frame has chosen them.
void WatchPage::requestProbes() {
    ProbeNames names;
    for (const Figure* figure : figuresOfTab()) names.merge(figure->probes());
    workspace_.controller.watch(std::move(names));
}

void WatchPage::arrange() {
    // The column of charts has room for three.
    const auto place = [this](Figure* figure, bool isUnder) {
        for (QBoxLayout* layout : {underRow_, chartColumn_}) layout->removeWidget(cardOf(figure));
        if (isUnder) return underRow_->addWidget(cardOf(figure), 1);
        chartColumn_->insertWidget(1, cardOf(figure), 2);
    };
    place(waiting_, offers(probeType<Traces>()));
    place(diversity_, frame_.scene && frame_.scene->isLatency());
    const std::vector<Figure*> figures = figuresOnShow();
    // Hiding comes first, or the window would grow to hold both sets.
    for (const bool shown : {false, true}) {
        for (FigureCard* card : cards_) {
            if ((std::ranges::count(figures, card->figure()) > 0) == shown) card->setVisible(shown);
        }
    }
    panes_->widget(1)->setVisible(figures.size() > 1);
    setFocusProxy(figures.front());
}

void WatchPage::suitScene() {
    const bool function = showsFunction();
    arrange();
    if (function) variables_->setDimension(frame_.scene->problem.as<FunctionProblem>()->dimension());
    workspace_.watchAxes.setShowsFunction(function);
}

}  // namespace heuriscope::ui
