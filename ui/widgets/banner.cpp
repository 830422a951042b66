#include "ui/widgets/banner.hpp"

#include <QAction>
#include <QHBoxLayout>

#include "ui/theme/icons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

Banner::Banner(Messages& messages) {
    setObjectName("banner");
    QLabel* text = makeWrappingLabel("");
    text->setObjectName("bannerText");
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* dismiss = new QAction(themedIcon("close"), "Dismiss", this);
    dismiss->setObjectName("dismiss");
    dismiss->setShortcut(Qt::Key_Escape);
    connect(dismiss, &QAction::triggered, &messages, &Messages::clear);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 6, 6, 6);
    row->addWidget(text, 1);
    row->addWidget(makeButton(dismiss), 0, Qt::AlignTop);
    connect(&messages, &Messages::changed, this, [this, text](const QString& message) {
        text->setText(message);
        setVisible(!message.isEmpty());
    });
    hide();
}

}  // namespace heuriscope::ui
