#pragma once

#include <QListView>
#include <QStyledItemDelegate>

namespace heuriscope::ui {

/// A run or a study as its colour, its title, and a line about it. A click on a run's colour hides or shows
/// it.
class RunDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
    /// A live run changes with every frame, which must not undo what is being typed.
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;
};

/// A list that is drawn so, with its actions as its menu.
QListView* makeListView(const QString& id, const QString& accessibleName, QAbstractItemModel& model);

}  // namespace heuriscope::ui
