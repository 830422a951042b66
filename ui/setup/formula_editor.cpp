#include "ui/setup/formula_editor.hpp"

#include <QAbstractTextDocumentLayout>
#include <algorithm>

#include "ui/theme/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

FormulaEditor::FormulaEditor() {
    setObjectName("formula");
    setAccessibleName("Formula");
    setToolTip(
        "<p>What to minimise, in <b>x</b>, <b>y</b> and <b>z</b>, or in <b>x[0]</b> to <b>x[n-1]</b>. For "
        "more, "
        "write as here (Shift+Enter starts a line):</p>"
        "<pre>maximise 5*x + 4*y\nsubject to 6*x + 4*y &lt;= 24, y &lt;= x\ninteger x, y</pre>"
        "<p><b>sum(…)</b> and <b>prod(…)</b> run over <b>i</b>; <b>sum(j = 0..i, …)</b> names its own range. "
        "With "
        "a data file, <b>sum((height - x[0]*age)^2)</b> runs over its rows.</p>"
        "<p>There are + - * / ^, comparisons, if(…, …, …), pi, e, and functions such as abs, sqrt, exp, log, "
        "sin, "
        "cos, floor, min and max.</p>");
    setTabChangesFocus(true);
    // It grows with its text, so that no constraint is out of sight.
    const auto fitLines = [this](QSizeF size) {
        constexpr int kMargins = 22;
        setFixedHeight(std::clamp(static_cast<int>(size.height()), 3, 10) * fontMetrics().lineSpacing() +
                       kMargins);
    };
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, fitLines,
            Qt::QueuedConnection);
    fitLines({});
}

void FormulaEditor::mark(const FormulaError* mistake) {
    QList<QTextEdit::ExtraSelection> marks;
    if (mistake != nullptr) {
        const auto positionOf = [bytes = toPlainText().toUtf8()](int byte) {
            return static_cast<int>(QString::fromUtf8(bytes.left(byte)).size());
        };
        QTextEdit::ExtraSelection underline{QTextCursor(document()), {}};
        underline.cursor.setPosition(positionOf(mistake->first));
        underline.cursor.setPosition(positionOf(mistake->end), QTextCursor::KeepAnchor);
        underline.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        underline.format.setUnderlineColor(theme().danger);
        underline.format.setBackground(withAlpha(theme().danger, 0.22));
        marks << underline;
    }
    setExtraSelections(marks);
    setLookFlag(this, "invalid", mistake != nullptr);
}

void FormulaEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        return QPlainTextEdit::keyPressEvent(event);
    if (event->modifiers().testFlag(Qt::ShiftModifier)) return insertPlainText("\n");
    Q_EMIT submitted();
}

}  // namespace heuriscope::ui
