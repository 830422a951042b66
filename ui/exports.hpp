#pragma once

#include <QAction>
#include <functional>

#include "ui/session/runs/run_list.hpp"
#include "ui/session/runs/timeline.hpp"

namespace heuriscope::ui {

class Figure;

/// All that leaves the window: files, and the command on the clipboard.
class Exports : public QObject {
    Q_OBJECT

public:
    /// `curves` gives the runs whose curves are on show.
    Exports(QWidget* window, const RunController& controller, const Timeline& timeline,
            std::function<std::vector<ListedRun>()> curves);

    [[nodiscard]] const QList<QAction*>& actions() const { return actions_; }
    [[nodiscard]] QAction* saveInstanceAction() const { return saveInstance_; }
    [[nodiscard]] const QString& folder() const { return folder_; }
    void savePicture(Figure& figure);

Q_SIGNALS:
    void noticed(const QString& text);
    void failed(const QString& message);

private:
    QAction* add(const QString& id, const QString& text, const QKeySequence& key, void (Exports::*act)());
    void suitFrame(const Frame& frame);
    void saveBest();
    void saveInstance();
    void saveRun();
    void saveAnimation();
    void saveCurves();
    void saveCurvesForIoh();
    void copyCommand();

    void writeCurves(bool forIoh);
    [[nodiscard]] Frame latest() const { return controller_.frame(); }
    /// Asks where, and calls `write` with the path. `filters` each end in `(*.ending)`.
    void save(const QString& title, const QString& ending, const QStringList& filters,
              const std::function<void(const std::string&)>& write);

    QWidget* window_;
    const RunController& controller_;
    const Timeline& timeline_;
    std::function<std::vector<ListedRun>()> curves_;
    QList<QAction*> actions_;
    QAction* saveBest_;
    QAction* saveInstance_;
    QString folder_;
};

}  // namespace heuriscope::ui
