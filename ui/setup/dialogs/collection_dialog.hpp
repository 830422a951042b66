#pragma once

#include "ui/setup/dialogs/collection_job.hpp"
#include "ui/widgets/form_dialog.hpp"

class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;

namespace heuriscope::ui {

class Thumbnail;

/// The fetched benchmarks and the instances in the user's folders, to pick one from.
class CollectionDialog : public FormDialog {
public:
    CollectionDialog(QWidget* parent, bool fetching);

    /// Once it is accepted.
    [[nodiscard]] QString pickedFile() const;

private:
    void refresh(bool fetching);
    void add(const CollectedInstance& instance);
    void filter();
    void showFetching(bool fetching, const QString& problem);
    void showCount(int unreadable);
    void keepFolder(const QString& folder, bool kept);

    CollectionJob job_;
    QLineEdit* filter_;
    QListWidget* list_;
    QProgressBar* progress_;
    QLabel* state_;
    QLabel* problem_;
    QPushButton* fetch_;
    Thumbnail* thumbnail_;
};

}  // namespace heuriscope::ui
