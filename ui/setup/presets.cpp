#include "ui/setup/presets.hpp"

#include <QSettings>

#include "engine/scripts/script.hpp"
#include "ui/session/preferences.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

class PresetSettings : public QSettings {
public:
    explicit PresetSettings(const std::string& algorithm) : QSettings(kSettingsName, kSettingsName) {
        beginGroup("presets/" + toQString(fileOfScript(algorithm)));
    }
};

/// A slash in a key would start a group.
QString keyOf(const QString& name) {
    return name.toUtf8().toPercentEncoding();
}

}  // namespace

Presets presetsOf(const std::string& algorithm) {
    const PresetSettings settings(algorithm);
    Presets presets;
    for (const QString& key : settings.childKeys()) {
        ParameterValues& values = presets[QByteArray::fromPercentEncoding(key.toUtf8())];
        for (const QString& setting : settings.value(key).toStringList())
            values.set(setting.section('=', 0, 0).toStdString(), setting.section('=', 1).toStdString());
    }
    return presets;
}

void savePreset(const std::string& algorithm, const QString& name, const ParameterValues& values) {
    QStringList settings;
    for (const auto& [key, value] : values.all()) settings << toQString(key + "=" + toText(value));
    PresetSettings(algorithm).setValue(keyOf(name), settings);
}

void deletePreset(const std::string& algorithm, const QString& name) {
    PresetSettings(algorithm).remove(keyOf(name));
}

}  // namespace heuriscope::ui
