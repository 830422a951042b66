#pragma once

#include <QFrame>

namespace heuriscope::ui {

/// A panel at the left of the window, as wide as suits the theme's type.
class Sidebar : public QFrame {
public:
    Sidebar();

protected:
    static constexpr int kMargin = 14;

    void changeEvent(QEvent* event) override;

private:
    void suitTheme();
};

}  // namespace heuriscope::ui
