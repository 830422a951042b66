#include "ui/widgets/figure_card.hpp"

#include <QEvent>
#include <QGridLayout>
#include <utility>

#include "ui/theme/icons.hpp"
#include "ui/widgets/panel_buttons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

constexpr QMargins kCardMargins{12, 4, 8, 8};

}  // namespace

FigureCard::FigureCard(Figure* figure)
    : figure_(figure),
      save_(new QAction(themedIcon("save", &Theme::muted), figure->title() + "…", this)),
      title_(named(makeElidingLabel("title"), figure->objectName() + "Title")),
      controls_(layOut(new QWidget, makeRow({Cell()}, 4))),
      corner_(makeRow({}, 0)),
      grid_(new QGridLayout),
      header_(layOut(new QWidget, grid_)) {
    setProperty("class", "card");
    title_->setText(figure->title());
    save_->setObjectName(figure->objectName() + "Save");
    save_->setToolTip("Save as PNG, SVG or PDF");
    addCornerButton(save_);
    controls_->setMinimumWidth(1);  // Or the card could never become so narrow that they go below.
    header_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    grid_->setHorizontalSpacing(4);
    grid_->setVerticalSpacing(0);
    grid_->addWidget(title_, 0, 0);
    grid_->addWidget(controls_, 0, 1);
    grid_->addLayout(corner_, 0, 2);
    grid_->setColumnStretch(0, 1);
    layOut(this, makeColumn({header_, figure}, 0), kCardMargins);
}

void FigureCard::setTitle(const QString& title) {
    if (title == figure_->title()) return;
    figure_->setAccessibleName(title);
    title_->setText(title);
    save_->setText(title + "…");
}

void FigureCard::addControl(QWidget* control) {
    controls_->layout()->addWidget(control);
}

void FigureCard::addCornerButton(QAction* action) {
    QToolButton* button = makeCornerButton(action);
    button->setAccessibleName(action->toolTip() + ": " + figure_->title());
    corner_->addWidget(button);
}

void FigureCard::setBare(bool bare) {
    header_->setVisible(!bare);
    layout()->setContentsMargins(bare ? QMargins() : kCardMargins);
    setLookFlag(this, "bare", bare);
}

bool FigureCard::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) placeControls();
    return QFrame::event(event);
}

void FigureCard::placeControls() {
    const int needed = kCardMargins.left() + title_->sizeHint().width() + controls_->sizeHint().width() +
                       corner_->sizeHint().width() + 2 * grid_->horizontalSpacing() + kCardMargins.right() +
                       2;
    const bool below = needed > width();
    if (std::exchange(areControlsBelow_, below) == below) return;
    grid_->removeWidget(controls_);
    below ? grid_->addWidget(controls_, 1, 0, 1, 3) : grid_->addWidget(controls_, 0, 1);
}

}  // namespace heuriscope::ui
