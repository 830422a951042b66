#pragma once

#include "engine/study/design/study.hpp"
#include "ui/export/export_dialog.hpp"

namespace heuriscope::ui {

/// Saves a study's figure with its numbers and the study beside it, or all that the study has found.
class StudyExportDialog : public ExportDialog {
public:
    /// `studyFolder` holds its results.
    StudyExportDialog(QWidget* parent, Workspace& workspace, Chart chart, Study study, QString studyFolder);

protected:
    QString save(const QString& path) override;

private:
    QString saveAll();

    Chart chart_;
    Study study_;
    QString studyFolder_;
};

}  // namespace heuriscope::ui
