#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <stop_token>

#include "engine/study/design/study.hpp"

namespace heuriscope {
struct Script;
}

namespace heuriscope::ui {

class Workspace;

/// One that the algorithm takes, for when the user has given none that it does.
std::string instanceFor(const Algorithm& algorithm);

/// Opens the scripts that the user names, and opens them again when they are saved. It also knows which ones
/// the run or study on show would need; those it opens only when told to.
class ScriptList : public QObject {
    Q_OBJECT

public:
    struct Wanted {
        std::string name;
        QString path;  ///< Where it seems to be; empty if it is not to be found.
    };

    explicit ScriptList(Workspace& workspace);
    ~ScriptList() override { closing_.request_stop(); }

    /// Runs it, in the place of the algorithm or the instance.
    void open(const QString& path);
    /// Opens the folder's entries, and begins their ranking.
    void rank(const QString& folder, const Study& base);

    /// Notes those of the names that are of unopened scripts. `file` names them. `then` follows their
    /// opening.
    void want(const std::vector<std::string>& names, const QString& file, std::function<void()> then = {});
    [[nodiscard]] const std::vector<Wanted>& wanted() const { return wanted_; }
    /// Opens these files and folders, but starts nothing.
    void allow(const QStringList& paths);

Q_SIGNALS:
    void wantedChanged();
    /// What the best point stands for, once a run on a script's problem has ended. Empty when another begins.
    void explained(const QString& solution);

private:
    void follow();
    void explainBest();
    void reloadChanged();
    void load(const QString& path, bool isReload);
    void use(const Script& script);
    [[nodiscard]] bool isInUse(const QString& path) const;

    Workspace& workspace_;
    QFileSystemWatcher watcher_;
    QTimer settling_;                   ///< An editor saves in several steps.
    QHash<QString, QByteArray> texts_;  ///< Of the files that are watched, when each was last loaded.
    QHash<QString, int> loads_;         ///< Only the latest load of a file is answered.
    std::vector<Wanted> wanted_;
    std::function<void()> afterOpening_;
    std::stop_source closing_;
};

}  // namespace heuriscope::ui
