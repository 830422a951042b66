#include "ui/widgets/banner.hpp"

#include <QAction>
#include <QHBoxLayout>

#include "ui/theme/icons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

Banner::Banner() : text_(makeWrappingLabel("")) {
    setObjectName("banner");
    text_->setObjectName("bannerText");
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* dismiss = new QAction(themedIcon("close"), "Dismiss", this);
    dismiss->setObjectName("dismiss");
    dismiss->setShortcut(Qt::Key_Escape);
    connect(dismiss, &QAction::triggered, this, &QWidget::hide);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 6, 6, 6);
    row->addWidget(text_, 1);
    row->addWidget(makeButton(dismiss), 0, Qt::AlignTop);
    hide();
}

void Banner::report(const QString& message) {
    text_->setText(message);
    show();
}

void Banner::withdraw(const QString& message) {
    if (text_->text() == message) hide();
}

}  // namespace heuriscope::ui
