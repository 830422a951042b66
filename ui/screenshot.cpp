#include "ui/screenshot.hpp"

#include <QBuffer>
#include <QEventLoop>

#include "engine/io/files.hpp"
#include "ui/main_window.hpp"
#include "ui/models/edge_ages.hpp"

namespace heuriscope::ui {

void runForScreenshot(const RunSpec& spec, const QString& record, const QString& path) {
    requireWritable(path.toStdString());
    MainWindow window({});
    QEventLoop loop;
    std::optional<Failure> failure;
    QObject::connect(&window, &MainWindow::failed, &loop, [&](const QString& message, bool badInput) {
        failure = {message.toStdString(), badInput};
        loop.quit();
    });
    QObject::connect(&window.controller(), &RunController::ended, &loop, [&loop] {
        // Lets the last new edges fade.
        QTimer::singleShot(static_cast<int>(1000 * EdgeAges::kFlashSeconds), &loop, &QEventLoop::quit);
    });
    window.show();
    window.launch(spec, record);
    loop.exec();
    if (failure) failure->raise();

    QBuffer png;
    window.grab().save(&png, "PNG");
    writeFile(path.toStdString(), png.data().toStdString());
}

}  // namespace heuriscope::ui
