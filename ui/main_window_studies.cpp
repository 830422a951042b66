#include "engine/session/engines.hpp"
#include "ui/compare/run_panel.hpp"
#include "ui/main_window.hpp"
#include "ui/setup/setup_panel.hpp"
#include "ui/studies/study_page.hpp"
#include "ui/studies/study_panel.hpp"
#include "ui/watch/transport_bar.hpp"
#include "ui/widgets/banner.hpp"

namespace heuriscope::ui {

void MainWindow::connectStudies() {
    // A study's timings need the devices to themselves, so whichever begins stops the other.
    connect(&studies_.job(), &StudyJob::stateChanged, this, [this] {
        if (!studies_.job().isOn()) return;
        banner_->hide();
        if (controller_.phase() != Phase::ended) controller_.pause();
        race_.stop();
        repeats_.cancel();
    });
    const auto giveWay = [this] {
        if (controller_.phase() != Phase::ended && !controller_.isHeld()) studies_.job().cancel();
    };
    connect(&controller_, &RunController::stateChanged, this, giveWay);
    connect(runPanel_, &RunPanel::workStarted, &studies_.job(), &StudyJob::cancel);
    connect(study_, &StudyPage::watchRequested, this, [this](RunSpec spec) {
        spec.devices = devicesOrAuto(spec.devices);
        showPage(Page::watch);
        launch(spec);
        easing_ = true;
    });
    connect(study_, &StudyPage::noticed, transport_, &TransportBar::showNotice);
    connect(study_, &StudyPage::failed, this, &MainWindow::reject);
    connect(studyPanel_, &StudyPanel::failed, this, &MainWindow::reject);
    connect(&studies_, &StudyList::failed, this, &MainWindow::reject);
}

StudyBasis MainWindow::studyBasis() const {
    StudyBasis basis{setup_->loaded() ? setup_->spec() : demoSpec()};
    if (const auto& run = controller_.frame().snapshot; run && run->iterations > 0)
        basis.secondsPerIteration = run->seconds / static_cast<double>(run->iterations);
    return basis;
}

void MainWindow::openStudy(const QString& path) {
    try {
        studies_.open(path);
        preferences_.addRecentFile(QFileInfo(path).absoluteFilePath());
        showPage(Page::studies);
    } catch (const std::runtime_error& error) {
        reject(error.what());
    }
}

}  // namespace heuriscope::ui
