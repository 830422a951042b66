#pragma once

#include <QByteArray>
#include <QMap>
#include <QStringList>

#include "engine/run/engine.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

inline constexpr const char* kSettingsName = "heuriscope";

/// The window's time limit, until the user sets another.
inline constexpr double kWindowSeconds = 20;

enum class Abscissa { time, iterations, evaluations };
/// A function has its error in the place of the gap.
enum class Ordinate { cost, gap, logGap };

struct AxisChoices {
    Abscissa abscissa = Abscissa::time;
    Ordinate routeOrdinate = Ordinate::cost;
    Ordinate functionOrdinate = Ordinate::logGap;
};

/// The panels that have been opened (true) or closed by hand.
using PanelChoices = QMap<QString, bool>;

/// What a newcomer sees first: a random tour of real places, which local search untangles.
RunSpec welcomeSpec();

/// A run with work for every core, for a study that has no set-up to begin with.
RunSpec demoSpec();

/// What the window remembers from one start to the next. Anything unreadable falls back to its default.
struct Preferences {
    RunSpec spec = welcomeSpec();
    ThemeKind theme = ThemeKind::dark;
    Pace pace;
    AxisChoices axes;
    QStringList recentFiles;
    QByteArray geometry;
    QByteArray panes;
    PanelChoices panels;
    QString runsFolder;  ///< Without one, runs last only as long as the window.

    static Preferences load();
    void save() const;
    void addRecentFile(const QString& path);
};

}  // namespace heuriscope::ui
