// What the lessons' pages share.
#pragma once

#include <QPushButton>

#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

/// The card at the left of a lesson, as wide as suits the theme's type.
class TextCard : public QFrame {
public:
    TextCard();

protected:
    void changeEvent(QEvent* event) override;
};

/// A button that is as high as the wrapping labels in its layout need.
class WrappingButton : public QPushButton {
public:
    WrappingButton(const QString& id, const char* look, QLayout* content, QMargins margins);

    [[nodiscard]] QSize sizeHint() const override { return layout()->totalSizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override { return layout()->totalMinimumSize(); }
};

QLabel* makeParagraph(const QString& text, const char* look = "lessonText");

/// Scrolls up and down where there is too little room.
QWidget* scrolling(QWidget* content, const QString& id);

/// Removes its widgets. They are deleted later, since one of them may be handling a click.
void emptyLayout(QLayout* layout);

}  // namespace heuriscope::ui
