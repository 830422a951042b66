#include "ui/widgets/run_delegate.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include "ui/plots/annotations.hpp"
#include "ui/theme/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kSwatchColumn = 30;

bool isShown(const QModelIndex& index) {
    return index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
}

/// Of the heading that some rows have above them.
int headingHeightAbove(const QModelIndex& index) {
    return index.data(Qt::WhatsThisRole).toString().isEmpty() ? 0 : 2 * theme().fontPixels;
}

class RunDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRectF row = QRectF(option.rect).adjusted(0.5, 1.5 + headingHeightAbove(index), -0.5, -1.5);
        painter->save();
        drawLabel(*painter, QRectF(option.rect.topLeft(), row.topRight() - QPointF(0, 4)), Qt::AlignBottom,
                  index.data(Qt::WhatsThisRole).toString(), theme().smallFont(QFont::Bold), theme().muted);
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
        drawLabel(*painter, text, Qt::AlignTop, index.data().toString(), theme().font(QFont::Medium),
                  isShown(index) ? theme().text : theme().muted, Qt::ElideRight);
        drawLabel(*painter, text, Qt::AlignBottom, index.data(Qt::AccessibleDescriptionRole).toString(),
                  theme().smallFont(), theme().muted, Qt::ElideRight);
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& index) const override {
        return {100, headingHeightAbove(index) + 10 + 5 * theme().fontPixels / 2};
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override {
        editor->setGeometry(option.rect.adjusted(kSwatchColumn - 4, 4, -4, -4));
    }

    /// A live run changes with every frame, which must not undo what is being typed.
    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (!editor->isVisible()) QStyledItemDelegate::setEditorData(editor, index);
    }

    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override {
        const auto* mouse = dynamic_cast<QMouseEvent*>(event);
        if (mouse == nullptr || mouse->button() != Qt::LeftButton ||
            mouse->position().x() > option.rect.left() + kSwatchColumn)
            return false;
        if (event->type() == QEvent::MouseButtonRelease)
            model->setData(index, isShown(index) ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
        return true;
    }
};

}  // namespace

QListView* makeListView(const QString& id, const QString& accessibleName, QAbstractItemModel& model) {
    auto* view = named(new QListView, id, accessibleName);
    view->setModel(&model);
    view->setItemDelegate(new RunDelegate(view));
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->setUniformItemSizes(true);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    return view;
}

}  // namespace heuriscope::ui
