#pragma once

#include <QFrame>

class QLabel;

namespace heuriscope::ui {

/// Says what went wrong without a dialog, so that a run in front of a class goes on.
class Banner : public QFrame {
public:
    Banner();

    void report(const QString& message);
    /// Hides that message, but none that has replaced it.
    void withdraw(const QString& message);

private:
    QLabel* text_;
};

}  // namespace heuriscope::ui
