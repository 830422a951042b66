#include "ui/widgets/keyed_tabs.hpp"

#include <QAction>

#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

KeyedTabs::KeyedTabs(const QString& id, const QString& accessibleName) {
    setObjectName(id);
    setAccessibleName(accessibleName);
    setDrawBase(false);
    setExpanding(false);
    setUsesScrollButtons(false);
    setFocusPolicy(Qt::TabFocus);
}

void KeyedTabs::addKeyedTab(const QString& title, const QString& help, const QKeySequence& key) {
    const int index = addTab(title);
    actions_ << makeAction(this, {}, title, key, help);
    setTabToolTip(index, actions_.back()->toolTip());
    connect(actions_.back(), &QAction::triggered, this, [this, index] { setCurrentIndex(index); });
}

}  // namespace heuriscope::ui
