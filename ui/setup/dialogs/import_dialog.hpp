#pragma once

#include "ui/session/runs/scene.hpp"
#include "ui/session/table_preview.hpp"
#include "ui/widgets/form_dialog.hpp"

class QCheckBox;
class QComboBox;
class QLabel;
class QTableWidget;

namespace heuriscope::ui {

class Thumbnail;

/// Shows a table and what would be made of it, and lets the user say what its columns are.
class ImportDialog : public FormDialog {
public:
    ImportDialog(QWidget* parent, TablePreview table);

    /// Not null once it is accepted.
    [[nodiscard]] const std::shared_ptr<const LoadedInstance>& loaded() const { return loaded_; }

private:
    void fillCells();
    [[nodiscard]] ColumnRoles roles() const;
    /// Empty while they are as they were found.
    [[nodiscard]] std::string columns() const;
    void tryColumns();
    /// A reader's message, with this dialog's choices in place of the command line's.
    [[nodiscard]] QString reworded(QString message) const;
    void showResult(const std::shared_ptr<const LoadedInstance>& loaded, const QString& problem);

    TablePreview table_;
    QComboBox* kind_;
    QComboBox* decimals_;
    QCheckBox* header_;
    QTableWidget* cells_;
    std::vector<QComboBox*> roles_;
    Thumbnail* thumbnail_;
    QLabel* summary_;
    QLabel* problem_;
    std::shared_ptr<const LoadedInstance> loaded_;
    int attempts_ = 0;
};

}  // namespace heuriscope::ui
