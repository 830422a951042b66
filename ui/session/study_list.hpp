#pragma once

#include <QAbstractListModel>
#include <QDateTime>
#include <QDir>

#include "ui/session/jobs/study_job.hpp"

namespace heuriscope::ui {

struct ListedStudy {
    Study study;
    QString folder = {};  ///< Empty for a lesson or a file, each run of which becomes a study of its own.
    std::optional<Study> quick = {};
    bool isLesson = false;
    QString shipped = {};  ///< The resource that holds a lesson's results from a GPU.
    QString heading = "YOUR STUDIES";
    QDateTime begun = {};
    std::shared_ptr<const StudyProgress> progress = {};  ///< Null until it is loaded.

    /// Where its results are; empty if it has none.
    [[nodiscard]] const QString& source() const { return isLesson ? shipped : folder; }
};

/// The user's studies, newest first, and then the lessons. The first row under each heading has that as its
/// Qt::WhatsThisRole.
class StudyList : public QAbstractListModel {
    Q_OBJECT

public:
    explicit StudyList(const QDir& folder);

    /// Nothing is read before the first call.
    void fill();
    [[nodiscard]] const std::vector<ListedStudy>& studies() const { return studies_; }
    [[nodiscard]] StudyJob& job() { return job_; }

    /// Each of these two adds a first row, or throws InputError. No study may be running for `begin`.
    void begin(Study study, const std::string& devices);
    /// A study's JSON file, or its results.
    void open(const QString& path);
    /// Reads its results in the background.
    void load(int row);
    /// One in the list's own folder goes to the trash; any other only leaves the list. Throws InputError.
    void remove(int row);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

Q_SIGNALS:
    void failed(const QString& message);
    /// With each call of `load`.
    void picked(const heuriscope::ui::ListedStudy& entry);

private:
    void prepend(ListedStudy entry);
    void setProgress(const QString& source, const std::shared_ptr<const StudyProgress>& progress);

    QDir folder_;
    std::vector<ListedStudy> studies_;
    StudyJob job_;
};

/// From a study's folder, or from what a lesson ships with. Throws InputError.
StoredStudy readResults(const QString& source);

/// The same, with its report.
std::shared_ptr<const StudyProgress> readProgress(const QString& source);

/// The source for what the lesson of that name ships with; empty if that is nothing.
QString shippedResults(const QString& name);

/// The source for a folder or, if there is none, for the lesson of that name.
QString resultsNamed(const QString& name);

/// Whether a file's name is that of a study, or of its results.
bool namesStudy(const QString& path);

}  // namespace heuriscope::ui
