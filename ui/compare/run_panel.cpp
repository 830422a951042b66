#include "ui/compare/run_panel.hpp"

#include <QColorDialog>
#include <QListView>
#include <QProgressBar>
#include <QPushButton>
#include <algorithm>

#include "engine/algorithms/by_hand.hpp"
#include "ui/support/background.hpp"
#include "ui/theme/icons.hpp"
#include "ui/widgets/run_delegate.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

RunPanel::RunPanel(Workspace& workspace)
    : workspace_(workspace),
      list_(workspace.runs),
      race_(workspace.race),
      repeats_(workspace.repeats),
      view_(makeListView("runs", "Runs", list_)),
      forOne_{addListAction("watch", "Watch", Qt::Key_W, &RunPanel::watch),
              addListAction("rename", "Rename", Qt::Key_F2, &RunPanel::rename),
              addListAction("colour", "Colour…", {}, &RunPanel::recolour)},
      hide_(addListAction("hide", "Hide or show", Qt::Key_H, &RunPanel::toggleHidden)),
      remove_(addListAction("delete", "Delete", QKeySequence::Delete, &RunPanel::remove)),
      undo_(addListAction("undelete", "Undo delete", QKeySequence::Undo, &RunPanel::undo)),
      repeat_(named(new QPushButton, "repeat")),
      progress_(named(new QProgressBar, "repeatProgress", "Seeds done")),
      raceButton_(named(new QPushButton, "race")) {
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    setFocusProxy(view_);
    undo_->setIcon(themedIcon("undo"));
    arrange();

    connect(view_, &QListView::doubleClicked, forOne_.front(), &QAction::trigger);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunPanel::pickChanged);
    connect(this, &RunPanel::pickChanged, this, &RunPanel::showState);
    connect(&list_, &RunList::rowsInserted, this, &RunPanel::pickAwaited);
    connect(&list_, &RunList::dataChanged, this, &RunPanel::showState);
    connect(&race_, &Race::stateChanged, this, &RunPanel::showState);
    connect(&repeats_, &RepeatJob::stateChanged, this, &RunPanel::showState);
    connect(&workspace.launcher, &Launcher::changed, this, [this] { pick({workspace_.controller.path()}); });
    connect(repeat_, &QPushButton::clicked, this, &RunPanel::toggleRepeats);
    connect(raceButton_, &QPushButton::clicked, this, &RunPanel::toggleRace);
    inBackground(
        this, [] { return !surveyGpus().gpus.empty(); },
        [this](bool found) {
            hasGpu_ = found;
            showState();
        });
    showState();
}

QAction* RunPanel::addListAction(const QString& id, const QString& text, const QKeySequence& key,
                                 void (RunPanel::*act)()) {
    QAction* action = makeCommand(this, id, text, key, act);
    view_->addAction(action);
    return action;
}

void RunPanel::arrange() {
    QBoxLayout* heading = makeRow({{makeLabel("RUNS", "heading"), 1}}, 0);
    for (QAction* action : view_->actions()) heading->addWidget(makeButton(action));
    QLabel* hint = makeWrappingLabel("note");
    hint->setText("Ctrl+click picks more than one. A click on a dot hides its curve.");
    repeat_->setToolTip(
        "<p>The same work with this seed and the next 29, drawn as their median and quartiles.</p>");
    progress_->setRange(0, RepeatJob::kSeeds);
    progress_->setTextVisible(false);
    layOut(this, makeColumn({heading, view_, hint, progress_, repeat_, raceButton_}, 6),
           {kMargin, 4, kMargin, 10});
}

std::vector<int> RunPanel::pickedRows() const {
    std::vector<int> rows;
    for (const QModelIndex& index : view_->selectionModel()->selectedRows()) rows.push_back(index.row());
    std::ranges::sort(rows);
    return rows;
}

void RunPanel::pick(const QStringList& paths) {
    awaited_ = paths;
    view_->clearSelection();
    pickAwaited();
}

void RunPanel::pickAwaited() {
    for (const QString& path : QStringList(awaited_)) {
        if (list_.rowOf(path) < 0) continue;
        awaited_.removeAll(path);
        view_->selectionModel()->setCurrentIndex(list_.index(list_.rowOf(path)), QItemSelectionModel::Select);
    }
    showState();
}

void RunPanel::showState() {
    const std::vector<int> rows = pickedRows();
    const auto all = [&](auto holds) {
        return !rows.empty() && std::ranges::all_of(rows, [&](int row) { return holds(list_.runs()[row]); });
    };
    const bool over = all([](const ListedRun& run) { return !run.live; });
    const bool alike = all([&](const ListedRun& run) {
        return run.frame.snapshot && run.summary.fingerprint == list_.runs()[rows[0]].summary.fingerprint;
    });
    const bool byHand = all([](const ListedRun& run) { return run.summary.algorithm == kByHand; });
    for (QAction* action : forOne_) action->setEnabled(rows.size() == 1);
    hide_->setEnabled(!rows.empty());
    remove_->setEnabled(over);
    undo_->setEnabled(list_.canUndo());

    repeat_->setText(repeats_.isOn()
                         ? QString("Stop after %1 of %2 seeds").arg(repeats_.done()).arg(RepeatJob::kSeeds)
                         : QString("Repeat with %1 seeds").arg(RepeatJob::kSeeds));
    repeat_->setEnabled(repeats_.isOn() || (rows.size() == 1 && over && alike && !byHand));
    progress_->setVisible(repeats_.isOn());
    progress_->setValue(repeats_.done());
    const bool acrossDevices = rows.size() == 1 && hasGpu_ && !byHand;
    raceButton_->setText(race_.isOn() ? "Stop the race"
                                      : (acrossDevices ? "Race the GPU against the CPU" : "Race two runs"));
    raceButton_->setEnabled(race_.isOn() || (alike && !byHand && (acrossDevices || rows.size() == 2)));
    raceButton_->setToolTip(
        "<p>Pick two runs on one problem, and both start again at once. With a GPU, one is enough.</p>");
}

void RunPanel::watch() {
    const QString path = list_.runs()[pickedRows().front()].path;
    if (path == workspace_.controller.path()) return Q_EMIT workspace_.pageWanted(WindowPage::watch);
    workspace_.open(path);
}

void RunPanel::rename() {
    view_->edit(list_.index(pickedRows().front()));
}

void RunPanel::recolour() {
    const QPersistentModelIndex run = list_.index(pickedRows().front());
    for (int place = 0; place < kRunColours; ++place) QColorDialog::setCustomColor(place, runColour(place));
    const QColor colour =
        QColorDialog::getColor(run.data(Qt::DecorationRole).value<QColor>(), this, "The run's colour");
    if (colour.isValid() && run.isValid()) list_.setData(run, colour, Qt::DecorationRole);
}

void RunPanel::toggleHidden() {
    const Qt::CheckState state = list_.runs()[pickedRows().front()].hidden ? Qt::Checked : Qt::Unchecked;
    for (const int row : pickedRows()) list_.setData(list_.index(row), state, Qt::CheckStateRole);
}

void RunPanel::remove() {
    QStringList paths;
    for (const int row : pickedRows()) paths << list_.runs()[row].path;
    const int first = pickedRows().front();
    list_.remove(paths);
    pick(list_.runs().empty() ? QStringList()
                              : QStringList{list_.runs()[std::min(first, list_.rowCount() - 1)].path});
}

void RunPanel::undo() {
    pick(list_.undoRemove());
}

void RunPanel::toggleRepeats() {
    if (repeats_.isOn()) return repeats_.cancel();
    workspace_.makeRoom();
    repeats_.start(list_.runs()[pickedRows().front()]);
}

void RunPanel::toggleRace() {
    if (race_.isOn()) return race_.stop();
    workspace_.makeRoom();
    const std::vector<int> rows = pickedRows();
    pick(race_.start(list_.runs()[rows.front()], list_.runs()[rows.back()]));
}

}  // namespace heuriscope::ui
