#pragma once

#include <QWidget>

#include "ui/session/watch_layout.hpp"

namespace heuriscope::ui {

/// Shows and hides the panels of a page that lays them out itself. Presenting leaves only the enlarged one,
/// or else the first.
class PanelGroup : public QObject {
public:
    PanelGroup(QWidget* page, WatchLayout& layout);

    /// Returns the actions that enlarge and close it. Without an id it has none, and only gives way to
    /// others.
    QList<QAction*> add(QWidget* panel, const QString& id = {}, const QString& title = {});

    /// It holds some of the panels, and is hidden while they all are.
    void addRow(QWidget* row) { rows_ << row; }

    /// Whether the panel has anything to show.
    void offer(const QWidget* panel, bool isOffered);

    /// A button for each closed panel, which brings it back. Hidden while there is none.
    [[nodiscard]] QWidget* reopener() const { return reopener_; }

    /// Once all are added and laid out.
    void arrange();

private:
    struct Panel {
        QWidget* widget;
        QString id;
        QWidget* reopen = nullptr;
        QAction* close = nullptr;
        bool isOffered = true;
    };

    WatchLayout& layout_;
    QWidget* reopener_;
    std::vector<Panel> panels_;
    QList<QWidget*> rows_;
};

}  // namespace heuriscope::ui
