#pragma once

#include <QString>

#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// What runs, to what end, and how well it has done, in words. Whatever is not known is empty.
struct Headline {
    QString algorithm;
    QString goal;  ///< Such as "Shortest round trip (TSP), 58 cities".
    QString costCaption;
    QString cost;
    QString unit;
    QString gapCaption;
    QString gap;
    QString gapHelp;
    bool isSolved = false;
};

Headline headlineOf(const Frame& frame);

/// Such as "Shortest round trip (TSP)".
QString spelledOut(Objective objective);

}  // namespace heuriscope::ui
