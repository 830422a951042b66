#pragma once

#include <QPlainTextEdit>

#include "engine/problems/formula/expression.hpp"

namespace heuriscope::ui {

/// Where a formula is typed. Enter submits it, and Shift+Enter starts a new line.
class FormulaEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    FormulaEditor();

    /// Underlines the mistake, or with null removes the underline.
    void mark(const FormulaError* mistake);

Q_SIGNALS:
    void submitted();

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

}  // namespace heuriscope::ui
