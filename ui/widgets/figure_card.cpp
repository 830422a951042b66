#include "ui/widgets/figure_card.hpp"

#include <QAction>
#include <QBoxLayout>

#include "ui/theme/icons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

FigureCard::FigureCard(Figure* figure)
    : figure_(figure),
      save_(new QAction(themedIcon("save", &Theme::muted), figure->title() + "…", this)),
      header_(new QHBoxLayout) {
    setProperty("class", "card");
    save_->setObjectName(figure->objectName() + "Save");
    save_->setToolTip("Save as PNG, SVG or PDF");
    QToolButton* button = makeButton(save_);
    button->setAccessibleName("Save the picture: " + figure->title());
    header_->setSpacing(4);
    header_->addWidget(makeLabel(figure->title(), "title"), 1);
    header_->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 4, 8, 8);
    column->setSpacing(0);
    column->addLayout(header_);
    column->addWidget(figure);
}

void FigureCard::addControl(QWidget* control) {
    header_->insertWidget(header_->count() - 1, control);
}

}  // namespace heuriscope::ui
