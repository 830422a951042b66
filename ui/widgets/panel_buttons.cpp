#include "ui/widgets/panel_buttons.hpp"

#include "ui/theme/icons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

QToolButton* makeCornerButton(QAction* action) {
    QToolButton* button = withLook(makeButton(action), "corner");
    button->setIconSize({16, 16});
    return button;
}

QAction* makeEnlargeAction(QWidget* owner, const QString& panel, WatchLayout& layout) {
    QAction* enlarge = makeCommand(owner, panel + "Enlarge", "Enlarge", {}, [&layout, panel] {
        layout.enlarge(layout.enlarged() == panel ? QString() : panel);
    });
    const auto follow = [enlarge, &layout, panel] {
        const bool isEnlarged = layout.enlarged() == panel;
        enlarge->setIcon(themedIcon(isEnlarged ? "shrink" : "enlarge", &Theme::muted));
        enlarge->setToolTip(isEnlarged ? "Back to all panels (Esc)" : "Enlarge");
    };
    QObject::connect(&layout, &WatchLayout::panelsChanged, enlarge, follow);
    QObject::connect(&layout, &WatchLayout::viewChanged, enlarge, follow);
    follow();
    return enlarge;
}

QAction* makeCloseAction(QWidget* owner, const QString& panel, WatchLayout& layout) {
    QAction* close =
        makeCommand(owner, panel + "Close", "Close", {}, [&layout, panel] { layout.setOpen(panel, false); });
    close->setIcon(themedIcon("close", &Theme::muted));
    return close;
}

}  // namespace heuriscope::ui
