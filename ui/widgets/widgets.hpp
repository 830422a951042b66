// Small pieces that the panels share. A `look` is a class in resources/themes/window.qss.
#pragma once

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace heuriscope::ui {

/// Always plain text, so that a file's name or comment can never act as markup.
QLabel* makeLabel(const QString& text, const char* look = "");
QLabel* makeWrappingLabel(const char* look);
/// It takes whatever width is left, and ends in an ellipsis if that is too little.
QLabel* makeElidingLabel(const char* look);
QComboBox* makeComboBox(const QString& id, const QString& accessibleName, const char* look = "");
/// It has the icon named `id`, if there is one. Its tip is `help` or its text, and its key.
QAction* makeAction(QObject* parent, const QString& id, const QString& text, const QKeySequence& key = {},
                    const QString& help = {});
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
