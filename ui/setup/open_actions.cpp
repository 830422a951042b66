#include "ui/setup/open_actions.hpp"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QPushButton>

#include "ui/setup/dialogs/collection_dialog.hpp"
#include "ui/setup/dialogs/generate_dialog.hpp"
#include "ui/setup/dialogs/import_dialog.hpp"
#include "ui/setup/script_actions.hpp"
#include "ui/support/format.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

OpenActions::OpenActions(QWidget* window, Workspace& workspace)
    : QObject(window),
      window_(window),
      workspace_(workspace),
      open_(makeAction(this, "open", "&Open…", QKeySequence::Open)),
      generate_(
          makeAction(this, "generate", "&Generate…", QKeySequence("Ctrl+N"), "Make an instance to draw on")),
      startFromBest_(
          makeAction(this, "startFromBest", "Start from this run's &best", QKeySequence("Ctrl+Shift+R"))),
      startFromFile_(makeAction(this, "startFromFile", "Start from a &tour…")) {
    connect(open_, &QAction::triggered, this, [this] {
        const QString folder = QFileInfo(workspace_.preferences.recentFiles.value(0)).path();
        const QString path = QFileDialog::getOpenFileName(
            window_, "Open an instance, a tour, a run, a study or a lesson", folder,
            "Instances, runs, studies and lessons (*.tsp *.atsp *.txt *.csv *.tsv *.gz "
            "*.geojson *.gpx *.kml *.tour *.hsrun *.json *.hsstudy *.lesson);;All files (*)");
        if (!path.isEmpty()) workspace_.open(path);
    });
    connect(generate_, &QAction::triggered, this, [this] {
        if (auto instance = askForGeneratedInstance(window_))
            workspace_.drawings.replace(std::move(*instance));
    });
    connect(startFromBest_, &QAction::triggered, this,
            [this] { workspace_.launcher.start(false, workspace_.timeline.frame().snapshot->best.tour); });
    connect(startFromFile_, &QAction::triggered, this, [this] {
        const QString path =
            QFileDialog::getOpenFileName(window_, "Start from a tour", workspace_.exportFolder,
                                         "Tours (*.tour *.txt *.csv *.json *.gz);;All files (*)");
        if (!path.isEmpty()) workspace_.launcher.startFromFile(path);
    });
    const auto suitFrame = [this](const Frame& frame) {
        startFromFile_->setEnabled(frame.scene && frame.scene->problem.as<RoutingProblem>() != nullptr);
        startFromBest_->setEnabled(frame.snapshot && !frame.snapshot->best.tour.empty());
    };
    suitFrame({});
    connect(&workspace.timeline, &Timeline::frameChanged, this, suitFrame);
    connect(&workspace.opener, &InstanceOpener::foundTable, this, &OpenActions::previewTable);
    connect(&workspace.opener, &InstanceOpener::foundTour, this, &OpenActions::offerTour);
}

void OpenActions::addTo(QMenu& fileMenu) {
    fileMenu.addAction(open_);
    addScriptActions(fileMenu, window_, workspace_);
    QMenu* recent = fileMenu.addMenu("Open &recent");
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(*recent); });
    QMenu* examples = fileMenu.addMenu("Open a GPU r&ecording");
    examples->setObjectName("examples");
    for (const auto& example : {std::pair{"latency-1000-cities.hsrun", "Minimum latency, 1,000 cities"},
                                {"tsp-2000-cities.hsrun", "TSP, 2,000 cities"}})
        examples->addAction(example.second, this,
                            [this, example] { workspace_.openExample(example.first, example.second); });
    QAction* benchmarks =
        makeCommand(this, "getBenchmarks", "Get &benchmark instances…", {}, [this] { browse(true); });
    QAction* paste = makeCommand(this, "paste", "Paste cities or a matri&x", QKeySequence::Paste,
                                 [this] { workspace_.paste(QGuiApplication::clipboard()->text()); });
    fileMenu.addActions({benchmarks, paste, generate_});
}

void OpenActions::fillRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QString& path : workspace_.preferences.recentFiles)
        menu.addAction(menuText(path), this, [this, path] { workspace_.open(path); });
    if (menu.isEmpty()) menu.addAction("No files yet")->setEnabled(false);
}

void OpenActions::ask(QDialog* dialog, const std::function<void()>& accepted) {
    Q_EMIT workspace_.messages.noticed({});
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, accepted] {
        Q_EMIT workspace_.pageWanted(WindowPage::watch);
        accepted();
    });
    dialog->open();
}

void OpenActions::browse(bool fetching) {
    auto* dialog = new CollectionDialog(window_, fetching);
    ask(dialog, [this, dialog] { workspace_.pick(dialog->pickedFile()); });
}

void OpenActions::previewTable(const TablePreview& table) {
    auto* dialog = new ImportDialog(window_, table);
    ask(dialog, [this, dialog] { workspace_.adopt(dialog->loaded()); });
}

void OpenActions::offerTour(const QString& source, const Tour& tour) {
    auto* dialog = new FormDialog(window_, "Open a tour", "Start from it");
    dialog->addNote(QFileInfo(source).fileName() + " is a tour of " +
                    toQString(workspace_.setup.loaded()->instance->name) +
                    ". A new search can start from it.");
    // A route that was saved as CSV holds its cities too.
    if (source.endsWith(".csv", Qt::CaseInsensitive)) {
        connect(dialog->addButton("openCities", "Open as cities"), &QPushButton::clicked, this,
                [this, dialog, source] {
                    dialog->reject();
                    workspace_.opener.open(source, std::nullopt);
                });
    }
    ask(dialog, [this, tour] { workspace_.launcher.start(false, tour); });
}

}  // namespace heuriscope::ui
