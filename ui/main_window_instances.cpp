#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

#include "ui/main_window.hpp"
#include "ui/setup/dialogs/collection_dialog.hpp"
#include "ui/setup/dialogs/import_dialog.hpp"
#include "ui/setup/setup_panel.hpp"
#include "ui/support/format.hpp"
#include "ui/watch/transport_bar.hpp"
#include "ui/widgets/banner.hpp"

namespace heuriscope::ui {
namespace {

/// Files are remembered by their full path, since the next start may be from another folder.
QString lastingName(const QString& source) {
    const QFileInfo file(source);
    return file.isFile() ? file.absoluteFilePath() : source;
}

}  // namespace

void MainWindow::connectOpener() {
    connect(setup_, &SetupPanel::instancePicked, this, &MainWindow::pick);
    connect(setup_, &SetupPanel::moreInstancesWanted, this, [this] { browse(false); });
    connect(&opener_, &InstanceOpener::opened, this, [this](const auto& loaded) {
        const bool quiet = welcoming_ || !loaded->instance ||
                           (loaded->notices.empty() && loaded->instance->provenance.leftOut.empty());
        adopt(loaded);
        // No preview has said so.
        if (!quiet && banner_->isHidden())
            banner_->report(toQString(loaded->reading + ' ' + loaded->notices));
    });
    connect(&opener_, &InstanceOpener::openedRun, this, &MainWindow::adoptRun);
    connect(&opener_, &InstanceOpener::foundTable, this, &MainWindow::previewTable);
    connect(&opener_, &InstanceOpener::foundTour, this, &MainWindow::offerTour);
    connect(&opener_, &InstanceOpener::failed, this, &MainWindow::refuse);
}

void MainWindow::open(const QString& source) {
    namesStudy(source) ? openStudy(source) : load(source, std::nullopt);
}

void MainWindow::pick(const QString& source) {
    load(source, opener_.columnsOf(source));
}

void MainWindow::load(const QString& source, const std::optional<std::string>& columns) {
    welcoming_ = easing_ = false;
    launching_.reset();
    transport_->showNotice("Opening " + QFileInfo(source).fileName() + "…");
    opener_.open(lastingName(source), columns, setup_->loaded() ? setup_->loaded()->instance : nullptr);
}

void MainWindow::paste() {
    welcoming_ = easing_ = false;
    launching_.reset();
    const QString text = QGuiApplication::clipboard()->text();
    text.trimmed().isEmpty()
        ? reject("There is nothing to paste. Copy some rows of coordinates, or a distance matrix.")
        : opener_.paste(text);
}

void MainWindow::previewTable(const TablePreview& table) {
    transport_->showState();
    auto* dialog = new ImportDialog(this, table);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        showPage(Page::watch);
        adopt(dialog->loaded());
    });
    dialog->open();
}

void MainWindow::offerTour(const QString& source, const Tour& tour) {
    transport_->showState();
    auto* dialog = new FormDialog(this, "Open a tour", "Start from it");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->addNote(QFileInfo(source).fileName() + " is a tour of " +
                    toQString(setup_->loaded()->instance->name) + ". A new search can start from it.");
    // A route that was saved as CSV holds its cities too.
    if (source.endsWith(".csv", Qt::CaseInsensitive)) {
        connect(dialog->addButton("openCities", "Open as cities"), &QPushButton::clicked, this,
                [this, dialog, source] {
                    dialog->reject();
                    opener_.open(source, std::nullopt);
                });
    }
    connect(dialog, &QDialog::accepted, this, [this, tour] {
        showPage(Page::watch);
        start(false, tour);
    });
    dialog->open();
}

void MainWindow::browse(bool fetching) {
    auto* dialog = new CollectionDialog(this, fetching);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        showPage(Page::watch);
        pick(dialog->pickedFile());
    });
    dialog->open();
}

}  // namespace heuriscope::ui
