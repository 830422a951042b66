#include "ui/widgets/run_delegate.hpp"

#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kSwatchColumn = 30;

bool isShown(const QModelIndex& index) {
    return index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
}

}  // namespace

void RunDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    const QRectF row = QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? theme().accent : theme().border);
        painter->setBrush(theme().hover);
        painter->drawRoundedRect(row, 6, 6);
    }
    const auto colour = index.data(Qt::DecorationRole).value<QColor>();
    painter->setPen(QPen(colour, 1.6));
    painter->setBrush(isShown(index) ? QBrush(colour) : Qt::NoBrush);
    painter->drawEllipse(QPointF(row.left() + kSwatchColumn / 2.0, row.center().y()), 5.5, 5.5);

    const QRectF text = row.adjusted(kSwatchColumn, 3, -6, -3);
    const auto write = [&](int role, const QFont& font, const QColor& ink, Qt::Alignment where) {
        painter->setFont(font);
        painter->setPen(ink);
        painter->drawText(
            text, static_cast<int>(where),
            QFontMetricsF(font).elidedText(index.data(role).toString(), Qt::ElideRight, text.width()));
    };
    write(Qt::DisplayRole, theme().font(QFont::Medium), isShown(index) ? theme().text : theme().muted,
          Qt::AlignTop);
    write(Qt::AccessibleDescriptionRole, theme().smallFont(), theme().muted, Qt::AlignBottom);
    painter->restore();
}

QSize RunDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {100, 10 + 5 * theme().fontPixels / 2};
}

void RunDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                       const QModelIndex& /*index*/) const {
    editor->setGeometry(option.rect.adjusted(kSwatchColumn - 4, 4, -4, -4));
}

void RunDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    if (!editor->isVisible()) QStyledItemDelegate::setEditorData(editor, index);
}

bool RunDelegate::editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                              const QModelIndex& index) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr || mouse->button() != Qt::LeftButton ||
        mouse->position().x() > option.rect.left() + kSwatchColumn)
        return false;
    if (event->type() == QEvent::MouseButtonRelease)
        model->setData(index, isShown(index) ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    return true;
}

QListView* makeListView(const QString& id, const QString& accessibleName, QAbstractItemModel& model) {
    auto* view = new QListView;
    view->setObjectName(id);
    view->setAccessibleName(accessibleName);
    view->setModel(&model);
    view->setItemDelegate(new RunDelegate(view));
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->setUniformItemSizes(true);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    return view;
}

}  // namespace heuriscope::ui
