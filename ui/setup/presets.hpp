// A user's own named sets of an algorithm's parameters, kept with the window's settings.
#pragma once

#include <QString>
#include <map>

#include "engine/core/parameter.hpp"

namespace heuriscope::ui {

using Presets = std::map<QString, ParameterValues>;

Presets presetsOf(const std::string& algorithm);
void savePreset(const std::string& algorithm, const QString& name, const ParameterValues& values);
void deletePreset(const std::string& algorithm, const QString& name);

}  // namespace heuriscope::ui
