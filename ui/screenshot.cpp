#include "ui/screenshot.hpp"

#include <QBuffer>
#include <QEventLoop>

#include "engine/storage/files.hpp"
#include "engine/storage/runs/problem_loader.hpp"
#include "engine/storage/runs/run_writer.hpp"
#include "ui/main_window.hpp"
#include "ui/watch/routes/edge_ages.hpp"

namespace heuriscope::ui {
namespace {

/// The window reads the instance later, and starts the search as soon as it has.
void noteInstanceAsInput(const std::string& source, std::string_view columns) {
    if (std::error_code absent; std::filesystem::exists(source, absent)) return noteInput(source);
    try {
        if (!namesFunction(source)) loadCities(source, columns);  // Finds it in the user's folders.
    } catch (const InputError&) {
        return;  // The window says so, if it needs that instance.
    }
}

bool showsWholeStudy(const StudyList& studies) {
    const ListedStudy& opened = studies.studies().front();
    return opened.source().isEmpty() || opened.progress;
}

}  // namespace

void runForScreenshot(const RunSpec& spec, const QString& record, const QString& path, bool presents) {
    const std::string picture = path.toStdString();
    const bool replaces = QFileInfo::exists(path);
    if (replaces) noteInstanceAsInput(spec.instance, spec.columns);
    requireWritable(picture);
    if (!record.isEmpty()) {
        requireApartFromRunFile(picture, record.toStdString());
        requireNewRunFile(record.toStdString());
    }

    MainWindow window({});
    QEventLoop loop;
    std::optional<Failure> failure;
    QObject::connect(&window.workspace().messages, &Messages::failed, &loop,
                     [&](const QString& message, bool badInput) {
                         failure = {message.toStdString(), badInput};
                         loop.quit();
                     });
    const auto finish = [&loop] {
        // Lets the last new edges fade, and the layout settle.
        QTimer::singleShot(static_cast<int>(1000 * EdgeAges::kFlashSeconds), &loop, &QEventLoop::quit);
    };
    QObject::connect(&window.workspace().controller, &RunController::ended, &loop, finish);
    QObject::connect(&window.workspace().launcher, &Launcher::beganBriefRun, &window.workspace().pacing,
                     &Pacing::finishEasing);
    window.workspace().layout.setPresenting(presents);
    window.showNormal();
    QObject::connect(&window.workspace(), &Workspace::pageWanted, &loop, [finish](WindowPage page) {
        if (page == WindowPage::lessons) finish();
    });
    window.workspace().launch(spec, record);
    if (const StudyList& studies = window.workspace().studies; !failure && !studies.studies().empty()) {
        if (replaces) {
            const Study& study = studies.studies().front().study;
            for (const std::string& instance : study.allInstances())
                noteInstanceAsInput(instance, study.spec.columns);
        }
        const auto finishIfShown = [&studies, finish] {
            if (showsWholeStudy(studies)) finish();
        };
        QObject::connect(&studies, &StudyList::dataChanged, &loop, finishIfShown);
        finishIfShown();
    }
    if (!failure) loop.exec();
    if (failure) failure->raise();

    QBuffer png;
    window.grab().save(&png, "PNG");
    writeOutput(picture, png.data().toStdString());
}

}  // namespace heuriscope::ui
