#include "ui/widgets/sidebar.hpp"

#include <QEvent>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

Sidebar::Sidebar() {
    setProperty("class", "sidebar");
    suitTheme();
}

void Sidebar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) suitTheme();
    QFrame::changeEvent(event);
}

void Sidebar::suitTheme() {
    setFixedWidth(21 * theme().fontPixels + 2 * kMargin);
}

}  // namespace heuriscope::ui
