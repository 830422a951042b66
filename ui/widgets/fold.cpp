#include "ui/widgets/fold.hpp"

#include "ui/theme/icons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

QToolButton* makeFold(const QString& id, const QString& title, QWidget* content) {
    QToolButton* button = withLook(named(new QToolButton, id), "fold");
    button->setText(title);
    button->setCheckable(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({12, 12});
    const auto unfold = [button, content](bool open) {
        content->setVisible(open);
        button->setIcon(themedIcon(open ? "unfolded" : "next", &Theme::accent));
    };
    QObject::connect(button, &QToolButton::toggled, content, unfold);
    unfold(false);
    return button;
}

}  // namespace heuriscope::ui
