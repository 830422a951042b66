#pragma once

#include <QTabBar>

namespace heuriscope::ui {

/// Tabs that each have an action with a shortcut too, for a menu.
class KeyedTabs : public QTabBar {
public:
    KeyedTabs(const QString& id, const QString& accessibleName);

    void addKeyedTab(const QString& title, const QString& help, const QKeySequence& key);
    [[nodiscard]] const QList<QAction*>& tabActions() const { return actions_; }

private:
    QList<QAction*> actions_;
};

}  // namespace heuriscope::ui
