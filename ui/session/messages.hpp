#pragma once

#include <QObject>

namespace heuriscope::ui {

/// What the window has to tell the user: one message that stays until it is dismissed, and passing notices.
class Messages : public QObject {
    Q_OBJECT

public:
    /// Empty if there is none.
    [[nodiscard]] const QString& current() const { return current_; }

    void report(const QString& message) { Q_EMIT changed(current_ = message); }
    /// For what matters less than any message that is there already.
    void mention(const QString& message) {
        if (current_.isEmpty()) report(message);
    }
    void fail(const QString& message, bool badInput) {
        report(message);
        Q_EMIT failed(message, badInput);
    }
    void reject(const QString& message) { fail(message, true); }
    void clear() { report({}); }

Q_SIGNALS:
    void changed(const QString& message);
    void failed(const QString& message, bool badInput);
    /// It stands in place of the run's state, until that changes or an empty one comes.
    void noticed(const QString& text);

private:
    QString current_;
};

}  // namespace heuriscope::ui
