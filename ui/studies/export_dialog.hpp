#pragma once

#include "ui/export/study_export.hpp"
#include "ui/widgets/form_dialog.hpp"

class QLabel;

namespace heuriscope::ui {

/// Shows a figure as it will be saved, and saves it.
class ExportDialog : public FormDialog {
public:
    /// `settings` and `folder` are those of the last export, and are kept up to date. `studyFolder` holds its
    /// results.
    ExportDialog(QWidget* parent, Chart chart, Study study, QString studyFolder, ParameterValues& settings,
                 QString& folder);

    /// Once it is accepted: what was done.
    [[nodiscard]] const QString& notice() const { return notice_; }
    void accept() override;

private:
    [[nodiscard]] FigureStyle chosenStyle() const;
    void showPreview();
    void copy();
    void saveAll();
    /// Closes the dialog, or else shows why not. `act` gives the notice, which is empty if the user backed
    /// out.
    void attempt(const std::function<QString()>& act);

    Chart chart_;
    Study study_;
    QString studyFolder_;
    ParameterValues& settings_;
    QString& folder_;
    QLabel* preview_;
    QLabel* problem_;
    QString notice_;
};

}  // namespace heuriscope::ui
