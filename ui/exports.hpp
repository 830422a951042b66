#pragma once

#include <QMenu>
#include <functional>

#include "ui/session/workspace.hpp"

namespace heuriscope::ui {

class ComparePage;
class FigureCard;
class LandscapeView;

/// All that leaves the window: files, and the command on the clipboard.
class Exports : public QObject {
public:
    Exports(QWidget* window, Workspace& workspace, const ComparePage& compare);

    /// With a submenu that saves each card's picture.
    void addTo(QMenu& fileMenu, const std::vector<FigureCard*>& cards);
    [[nodiscard]] QAction* saveInstanceAction() const { return saveInstance_; }

private:
    [[nodiscard]] std::vector<ListedRun> runsOnShow() const;
    QAction* add(const QString& id, const QString& text, const QKeySequence& key, void (Exports::*act)());
    void suitFrame(const Frame& frame);
    void saveBest();
    void saveInstance();
    void saveRun();
    void saveAnimation();
    void saveCurves() { writeCurves(false); }
    void saveCurvesForIoh() { writeCurves(true); }
    void copyCommand();

    void writeCurves(bool forIoh);
    [[nodiscard]] Frame latest() const { return workspace_.controller.frame(); }
    /// Asks where, and calls `write` with the path. `filters` each end in `(*.ending)`.
    void save(const QString& title, const QString& ending, const QStringList& filters,
              const std::function<void(const std::string&)>& write);

    QWidget* window_;
    Workspace& workspace_;
    const ComparePage& compare_;
    const LandscapeView* landscape_ = nullptr;  ///< That of the cards.
    QList<QAction*> actions_;
    QAction* saveBest_;
    QAction* saveInstance_;
};

}  // namespace heuriscope::ui
