#pragma once

#include <QObject>
#include <functional>

#include "ui/session/preferences.hpp"
#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// The ways of looking at a run.
enum class ViewTab { overview, moves, searches, pair, draw };
inline constexpr NameTable<ViewTab, 5> kViewKeys{{{"overview", ViewTab::overview},
                                                  {"moves", ViewTab::moves},
                                                  {"searches", ViewTab::searches},
                                                  {"pair", ViewTab::pair},
                                                  {"draw", ViewTab::draw}}};

/// Whether that view has anything to show of the scene.
bool suitsScene(ViewTab view, const Scene& scene);

// Other panels are known by their figures' object names, such as "genes".
inline constexpr const char* kSettingsPanel = "settings";
inline constexpr const char* kFiguresPanel = "figures";

/// Which view and panels of the run are on show, and whether the window is presenting.
class WatchLayout : public QObject {
    Q_OBJECT

public:
    explicit WatchLayout(PanelChoices choices = {}) : choices_(std::move(choices)) {}

    /// The one that is wanted. Overview stands in for it while it does not suit the scene.
    [[nodiscard]] ViewTab view() const { return view_; }
    [[nodiscard]] ViewTab viewFor(const Scene* scene) const;
    void setView(ViewTab view);

    /// `usually` holds until the panel has been opened or closed.
    [[nodiscard]] bool isOpen(const QString& panel, bool usually = true) const {
        return choices_.value(panel, usually);
    }
    void setOpen(const QString& panel, bool open);
    [[nodiscard]] const PanelChoices& choices() const { return choices_; }
    void resetPanels();

    /// The panel that has the view to itself, and is the one presented. Empty for none.
    [[nodiscard]] const QString& enlarged() const { return enlarged_; }
    void enlarge(const QString& panel);

    [[nodiscard]] bool isPresenting() const { return isPresenting_; }
    void setPresenting(bool presenting);

    /// If set, it is offered a clicker's step forward (1) or back (-1) before the run, and says if it took
    /// it.
    std::function<bool(int direction)> takeClick;

Q_SIGNALS:
    void viewChanged();
    void panelsChanged();
    void presentingChanged(bool presenting);

private:
    ViewTab view_ = ViewTab::overview;
    PanelChoices choices_;
    QString enlarged_;
    bool isPresenting_ = false;
};

}  // namespace heuriscope::ui
