#include "ui/widgets/fitted_label.hpp"

#include <QPainter>
#include <utility>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

QFont atSize(QFont font, int pixels) {
    font.setPixelSize(pixels);
    return font;
}

}  // namespace

FittedLabel::FittedLabel(const char* look, int lines) : lines_(lines) {
    setTextFormat(Qt::PlainText);
    setProperty("class", look);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FittedLabel::setUnit(const QString& unit) {
    if (std::exchange(unit_, unit) != unit) update();
}

QSize FittedLabel::sizeHint() const {
    ensurePolished();
    return {0, lines_ * (fontMetrics().lineSpacing() + 1)};
}

void FittedLabel::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kSmallest = 8;
    const QRect box = contentsRect();
    const int flags = static_cast<int>(alignment()) | (lines_ > 1 ? Qt::TextWordWrap : Qt::TextSingleLine);
    const QString unit = unit_.isEmpty() || text().isEmpty() ? QString() : ' ' + unit_;
    const auto unitFont = [this](int pixels) { return atSize(font(), pixels * 3 / 5); };
    const auto extent = [&](int pixels) {
        return QFontMetrics(atSize(font(), pixels)).boundingRect(box, flags, text());
    };
    int pixels = fontInfo().pixelSize();
    for (; pixels > kSmallest; --pixels) {
        const QRect needed = extent(pixels);
        if (needed.width() + QFontMetrics(unitFont(pixels)).horizontalAdvance(unit) <= box.width() &&
            needed.height() <= box.height())
            break;
    }

    QPainter painter(this);
    painter.setFont(atSize(font(), pixels));
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(box, flags, text());
    if (unit.isEmpty()) return;
    const QPoint baseline = extent(pixels).topRight() + QPoint(1, painter.fontMetrics().ascent());
    painter.setFont(unitFont(pixels));
    painter.setPen(theme().muted);
    painter.drawText(baseline, unit);
}

}  // namespace heuriscope::ui
