#include "ui/lessons/lesson_widgets.hpp"

#include <QEvent>
#include <QScrollArea>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

int textCardWidth() {
    return 200 + 15 * theme().fontPixels;
}

}  // namespace

TextCard::TextCard() {
    setProperty("class", "card");
    setFixedWidth(textCardWidth());
}

void TextCard::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) setFixedWidth(textCardWidth());
    QFrame::changeEvent(event);
}

WrappingButton::WrappingButton(const QString& id, const char* look, QLayout* content, QMargins margins) {
    layOut(withLook(named(this, id), look), content, margins);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    setCursor(Qt::PointingHandCursor);
    QStringList texts;
    for (const QLabel* label : findChildren<QLabel*>()) texts << label->text();
    setAccessibleName(texts.join(". "));
}

QLabel* makeParagraph(const QString& text, const char* look) {
    QLabel* label = makeWrappingLabel(look);
    label->setText(text);
    return label;
}

QWidget* scrolling(QWidget* content, const QString& id) {
    auto* area = named(new QScrollArea, id);
    area->setFrameShape(QFrame::NoFrame);
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (QWidget* part : {area->viewport(), content}) part->setAutoFillBackground(false);
    return withLook(area, "plain");
}

void emptyLayout(QLayout* layout) {
    while (const auto item = std::unique_ptr<QLayoutItem>(layout->takeAt(0))) {
        if (item->layout() != nullptr) emptyLayout(item->layout());
        if (item->widget() == nullptr) continue;
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

}  // namespace heuriscope::ui
