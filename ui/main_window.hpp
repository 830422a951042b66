#pragma once

#include <QMainWindow>

#include "ui/models/companion_run.hpp"
#include "ui/models/instance_opener.hpp"
#include "ui/models/preferences.hpp"
#include "ui/models/run_controller.hpp"

namespace heuriscope::ui {

class Banner;
class Figure;
class LensBar;
class SetupPanel;
class TransportBar;
class WatchPage;

/// Joins the panels to the run. What they show and how is their own business.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Preferences preferences);

    /// Starts the remembered run, or the demo if that cannot be had, slowly at first.
    void welcome();
    /// Sets the fields from the spec, loads its instance and runs.
    void launch(const RunSpec& spec);
    /// Loads a file or a bundled instance, and runs with the fields as they are.
    void open(const QString& source);

    [[nodiscard]] const RunController& controller() const { return controller_; }

Q_SIGNALS:
    /// The banner shows it too.
    void failed(const QString& message, bool badInput);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOutPanels();
    void addFileMenu();
    void addRunMenu();
    void addOtherMenus();
    void fillRecentMenu(QMenu& menu);

    void load(const QString& source);
    void adopt(std::shared_ptr<const LoadedInstance> loaded);
    void refuse(const QString& message);
    void start(bool paused, Tour first = {});
    void startFromFile(const QString& path);
    void changeLens();
    void showFrame(const Frame& frame);
    void fail(const QString& message, bool badInput);

    void saveBest();
    void savePicture(Figure& figure);
    void save(const QString& path, const std::function<void()>& write);
    [[nodiscard]] QString suggestPath(const QString& ending) const;

    Preferences preferences_;
    RunController controller_;
    CompanionRun companion_{controller_};
    InstanceOpener opener_;
    QAction* open_;
    QAction* saveBest_;
    QAction* startFromFile_;
    QAction* startFromBest_;
    LensBar* lenses_;
    TransportBar* transport_;
    SetupPanel* setup_;
    Banner* banner_;
    WatchPage* watch_;
    std::optional<RunSpec> launching_;  ///< The spec whose instance is being loaded, if it came with one.
    bool welcoming_ = false;
    QString saveFolder_;
};

}  // namespace heuriscope::ui
