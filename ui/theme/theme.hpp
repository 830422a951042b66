#pragma once

#include <QColor>
#include <QFont>
#include <array>

#include "engine/support/names.hpp"

namespace heuriscope::ui {

enum class ThemeKind { light, dark, projector };

inline constexpr NameTable<ThemeKind, 3> kThemeNames{
    {{"light", ThemeKind::light}, {"dark", ThemeKind::dark}, {"projector", ThemeKind::projector}}};

/// Data colours stay apart under the common kinds of colour blindness: blue against orange, and a
/// ramp that runs steadily from dark to light.
struct Theme {
    ThemeKind kind = ThemeKind::light;
    QColor window, surface, field, hover, border;
    QColor text, muted, faint;
    QColor accent, onAccent, contrast, good, danger;
    std::array<QColor, 5> ramp;
    int fontPixels = 13;
    double lineScale = 1;
    bool isGrey = false;  ///< For print: series then differ by their marks and dashes.

    /// `share` runs from 0 (served first) to 1 (served last).
    [[nodiscard]] QColor rampAt(double share) const;
    /// `share` of the way from the surface's colour. Qt draws that many times faster than a translucent one.
    [[nodiscard]] QColor faded(const QColor& colour, double share) const;
    [[nodiscard]] QFont font(QFont::Weight weight = QFont::Normal) const;
    [[nodiscard]] QFont smallFont(QFont::Weight weight = QFont::Normal) const;
    [[nodiscard]] QFont headlineFont() const;
};

const Theme& theme();

/// Restyles the whole application; every widget then gets a StyleChange event.
void applyTheme(ThemeKind kind);

/// Gives every theme type of at least that size, and lines to match, until it is called with 0.
void enlargeType(int fontPixels);

enum class FigureColours { light, dark, grey };

inline constexpr NameTable<FigureColours, 3> kFigureColourNames{
    {{"light", FigureColours::light}, {"dark", FigureColours::dark}, {"greyscale", FigureColours::grey}}};

/// While it lives, figures are drawn in these colours and at the usual size, whatever the window's theme.
class FigureTheme {
public:
    explicit FigureTheme(FigureColours colours);
    FigureTheme(const FigureTheme&) = delete;
    FigureTheme& operator=(const FigureTheme&) = delete;
    ~FigureTheme();

private:
    Theme before_;
};

/// For telling runs apart. They suit every theme, and come round again after this many.
inline constexpr int kRunColours = 8;
QColor runColour(int index);

/// For the curve and the lane of one of a run's devices. Never the accent's, which the best of all has.
QColor deviceColour(int index);

QColor withAlpha(QColor colour, double alpha);

}  // namespace heuriscope::ui
