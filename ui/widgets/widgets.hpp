// Small pieces that the panels share. A `look` is a class in resources/themes/window.qss.
#pragma once

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <utility>

#include "ui/widgets/layouts.hpp"

namespace heuriscope::ui {

/// Gives a widget the id that tests and the style sheet know it by, and its name for screen readers.
template <class Widget>
Widget* named(Widget* widget, const QString& id, const QString& accessibleName = {}) {
    widget->setObjectName(id);
    widget->setAccessibleName(accessibleName);
    return widget;
}

template <class Widget>
Widget* withLook(Widget* widget, const char* look) {
    widget->setProperty("class", look);
    return widget;
}

/// Always plain text, so that a file's name or comment can never act as markup.
QLabel* makeLabel(const QString& text, const char* look = "");
QLabel* makeWrappingLabel(const char* look);
/// It takes whatever width is left, and ends in an ellipsis if that is too little.
QLabel* makeElidingLabel(const char* look);
QComboBox* makeComboBox(const QString& id, const QString& accessibleName, const char* look = "");
/// It has the icon named `id`, if there is one. Its tip is `help` or its text, and its key.
QAction* makeAction(QObject* parent, const QString& id, const QString& text, const QKeySequence& key = {},
                    const QString& help = {});
/// The same, which calls `act`: a function, or a member of `owner`.
template <class Owner, class Act>
QAction* makeCommand(Owner* owner, const QString& id, const QString& text, const QKeySequence& key, Act act,
                     const QString& help = {}) {
    QAction* action = makeAction(owner, id, text, key, help);
    QObject::connect(action, &QAction::triggered, owner, std::move(act));
    return action;
}
QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// A user's text for a menu, where & would mark a key and a tab begin a shortcut.
QString menuText(QString text);

/// A small caption above a field.
QLayout* captioned(const QString& caption, QWidget* field);

/// Sets a property that the style sheet selects on.
void setLookFlag(QWidget* widget, const char* name, bool value);

/// Shows the label only while it has something to say.
void setOptionalText(QLabel* label, const QString& text);

}  // namespace heuriscope::ui
