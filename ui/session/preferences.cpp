#include "ui/session/preferences.hpp"

#include <QSettings>
#include <QStandardPaths>

#include "engine/run/state/spec_text.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

constexpr NameTable<Abscissa, 3> kAbscissaNames{
    {{"time", Abscissa::time}, {"iterations", Abscissa::iterations}, {"evaluations", Abscissa::evaluations}}};
constexpr NameTable<Ordinate, 3> kOrdinateNames{
    {{"cost", Ordinate::cost}, {"gap", Ordinate::gap}, {"log-gap", Ordinate::logGap}}};

const char* panelsKey(bool open) {
    return open ? "window/opened" : "window/closed";
}

}  // namespace

RunSpec welcomeSpec() {
    RunSpec spec;
    spec.instance = "europe58";
    spec.objective = Objective::tsp;
    spec.algorithm = "local-search";
    spec.stop.seconds = kWindowSeconds;
    return spec;
}

RunSpec demoSpec() {
    RunSpec spec;
    spec.instance = "clustered300";
    spec.objective = Objective::mlpTour;
    spec.stop.seconds = kWindowSeconds;
    return spec;
}

Preferences Preferences::load() {
    const QSettings settings(kSettingsName, kSettingsName);
    const auto text = [&settings](const char* key) { return settings.value(key).toString().toStdString(); };
    Preferences loaded;
    loaded.runsFolder =
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/heuriscope/runs";
    try {
        loaded.spec = parseSpec(text("run"));
    } catch (const InputError&) {
        loaded.spec = welcomeSpec();
    }
    loaded.theme = findIn(kThemeNames, text("theme")).value_or(loaded.theme);
    if (const double pace = settings.value("pace").toDouble(); pace >= 1) loaded.pace = pace;
    AxisChoices& axes = loaded.axes;
    axes.abscissa = findIn(kAbscissaNames, text("convergence/x")).value_or(axes.abscissa);
    axes.routeOrdinate = findIn(kOrdinateNames, text("convergence/y")).value_or(axes.routeOrdinate);
    axes.functionOrdinate =
        findIn(kOrdinateNames, text("convergence/function-y")).value_or(axes.functionOrdinate);
    loaded.recentFiles = settings.value("recent").toStringList();
    loaded.geometry = settings.value("window/geometry").toByteArray();
    loaded.panes = settings.value("window/panes").toByteArray();
    for (const bool open : {true, false}) {
        for (const QString& panel : settings.value(panelsKey(open)).toStringList())
            loaded.panels[panel] = open;
    }
    return loaded;
}

void Preferences::save() const {
    QSettings settings(kSettingsName, kSettingsName);
    settings.setValue("run", toQString(specText(withoutDataText(spec))));
    settings.setValue("theme", toQString(nameIn(kThemeNames, theme)));
    settings.setValue("pace", pace.value_or(0));
    settings.setValue("convergence/x", toQString(nameIn(kAbscissaNames, axes.abscissa)));
    settings.setValue("convergence/y", toQString(nameIn(kOrdinateNames, axes.routeOrdinate)));
    settings.setValue("convergence/function-y", toQString(nameIn(kOrdinateNames, axes.functionOrdinate)));
    settings.setValue("recent", recentFiles);
    settings.setValue("window/geometry", geometry);
    settings.setValue("window/panes", panes);
    for (const bool open : {true, false}) settings.setValue(panelsKey(open), panels.keys(open));
}

void Preferences::addRecentFile(const QString& path) {
    constexpr int kMostRecentFiles = 8;
    recentFiles.removeAll(path);
    recentFiles.prepend(path);
    recentFiles = recentFiles.mid(0, kMostRecentFiles);
}

}  // namespace heuriscope::ui
