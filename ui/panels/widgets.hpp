// Small pieces that the panels share. A `look` is a class in resources/themes/window.qss.
#pragma once

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace heuriscope::ui {

/// Always plain text, so that a file's name or comment can never act as markup.
QLabel* makeLabel(const QString& text, const char* look = "");
QLabel* makeWrappingLabel(const char* look);
QComboBox* makeComboBox(const QString& id, const QString& accessibleName, const char* look = "");
QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// A small caption above a field.
QLayout* captioned(const QString& caption, QWidget* field);

/// Sets a property that the style sheet selects on.
void setLookFlag(QWidget* widget, const char* name, bool value);

/// Shows the label only while it has something to say.
void setOptionalText(QLabel* label, const QString& text);

}  // namespace heuriscope::ui
