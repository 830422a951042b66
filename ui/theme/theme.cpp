#include "ui/theme/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QRegularExpression>
#include <algorithm>
#include <utility>

namespace heuriscope::ui {
namespace {

Theme lightTheme() {
    return {.kind = ThemeKind::light,
            .window = 0xf1f3f7,
            .surface = 0xffffff,
            .field = 0xf8f9fb,
            .hover = 0xeaeef4,
            .border = 0xdce1e9,
            .text = 0x1a2130,
            .muted = 0x5b6679,
            .faint = 0xa6afbe,
            .accent = 0x1769c2,
            .onAccent = 0xffffff,
            .contrast = 0xe8710a,
            .good = 0x00795c,
            .danger = 0xc0341d,
            .ramp = {0x46106b, 0x3b4f9e, 0x1f88a0, 0x27ad81, 0x9bc72b}};
}

Theme darkTheme() {
    return {.kind = ThemeKind::dark,
            .window = 0x0d1117,
            .surface = 0x161c26,
            .field = 0x10151d,
            .hover = 0x222b39,
            .border = 0x2a3444,
            .text = 0xe8ecf3,
            .muted = 0x98a4b8,
            .faint = 0x566277,
            .accent = 0x5cb0f7,
            .onAccent = 0x08131f,
            .contrast = 0xffa53d,
            .good = 0x4bd6a8,
            .danger = 0xff8672,
            .ramp = {0x8667f0, 0x4590ec, 0x27bccb, 0x5fdc8c, 0xf4ec52}};
}

/// For a washed-out screen seen from the back of a room: more contrast, larger type, thicker lines.
Theme projectorTheme() {
    Theme bold = lightTheme();
    bold.kind = ThemeKind::projector;
    bold.window = bold.field = Qt::white;
    bold.text = Qt::black;
    bold.muted = 0x2f3745;
    bold.faint = 0x7d8799;
    bold.border = 0xaab2c0;
    bold.accent = 0x004ea8;
    bold.contrast = 0xd55e00;
    bold.ramp.back() = 0x7fa800;
    bold.fontPixels = 15;
    bold.lineScale = 1.6;
    return bold;
}

Theme greyTheme() {
    Theme grey = lightTheme();
    grey.isGrey = true;
    grey.text = grey.accent = grey.contrast = Qt::black;
    grey.good = 0x707070;
    grey.danger = Qt::black;
    grey.muted = 0x333333;
    grey.faint = 0x999999;
    grey.border = 0xd4d4d4;
    grey.ramp = {0x181818, 0x4a4a4a, 0x808080, 0xb8b8b8, 0xececec};
    return grey;
}

Theme& currentTheme() {
    static Theme current = lightTheme();
    return current;
}

int& leastFontPixels() {
    static int least = 0;
    return least;
}

QString styleSheetFor(const Theme& t) {
    const auto pixels = [&t](int extra) { return QString::number(t.fontPixels + extra) + "px"; };
    const auto colour = [](const QColor& value) { return value.name(QColor::HexArgb); };
    const std::initializer_list<std::pair<QString, QString>> values{
        {"window", colour(t.window)},
        {"surface", colour(t.surface)},
        {"field", colour(t.field)},
        {"hover", colour(t.hover)},
        {"border", colour(t.border)},
        {"text", colour(t.text)},
        {"muted", colour(t.muted)},
        {"faint", colour(t.faint)},
        {"accent", colour(t.accent)},
        {"onAccent", colour(t.onAccent)},
        {"good", colour(t.good)},
        {"contrast", colour(t.contrast)},
        {"accentWash", colour(t.faded(t.accent, 0.16))},
        {"danger", colour(t.danger)},
        {"dangerWash", colour(withAlpha(t.danger, 0.1))},
        {"family", '"' + t.font().families().join("\", \"") + '"'},
        {"baseSize", pixels(0)},
        {"smallSize", pixels(-2)},
        {"brandSize", pixels(3)},
        {"readingSize", pixels(t.fontPixels < 15 ? 1 : 0)},
        {"sentenceSize", pixels(2)},
        {"figureSize", pixels(t.fontPixels - 1)}};
    QFile file(":/themes/window.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, value] : values) sheet.replace(QRegularExpression("@" + name + "\\b"), value);
    return sheet;
}

QPalette paletteFor(const Theme& t) {
    QPalette palette(t.hover, t.surface);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, t.text);
        palette.setColor(QPalette::Disabled, role, t.faint);
    }
    palette.setColor(QPalette::Base, t.field);
    palette.setColor(QPalette::PlaceholderText, t.muted);
    palette.setColor(QPalette::Link, t.accent);
    palette.setColor(QPalette::Highlight, t.accent);
    palette.setColor(QPalette::HighlightedText, t.onAccent);
    return palette;
}

}  // namespace

QColor Theme::rampAt(double share) const {
    const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(ramp.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    const auto mix = [&](float (QColor::*channel)() const) {
        return std::lerp((ramp[below].*channel)(), (ramp[below + 1].*channel)(),
                         static_cast<float>(place - static_cast<double>(below)));
    };
    return QColor::fromRgbF(mix(&QColor::redF), mix(&QColor::greenF), mix(&QColor::blueF));
}

QColor Theme::faded(const QColor& colour, double share) const {
    const auto part = static_cast<float>(share);
    return QColor::fromRgbF(std::lerp(surface.redF(), colour.redF(), part),
                            std::lerp(surface.greenF(), colour.greenF(), part),
                            std::lerp(surface.blueF(), colour.blueF(), part));
}

QFont Theme::font(QFont::Weight weight) const {
    QFont font;
    font.setFamilies({"Inter", "Noto Sans", "DejaVu Sans"});
    font.setPixelSize(fontPixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QFont Theme::smallFont(QFont::Weight weight) const {
    QFont small = font(weight);
    small.setPixelSize(fontPixels - 2);
    return small;
}

QFont Theme::headlineFont() const {
    QFont large = font(QFont::DemiBold);
    large.setPixelSize(fontPixels * 3 / 2);
    return large;
}

const Theme& theme() {
    return currentTheme();
}

void applyTheme(ThemeKind kind) {
    currentTheme() =
        kind == ThemeKind::dark ? darkTheme() : (kind == ThemeKind::light ? lightTheme() : projectorTheme());
    if (const int least = leastFontPixels(); least > theme().fontPixels) {
        currentTheme().fontPixels = least;
        currentTheme().lineScale = least / 10.0;
    }
    if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteFor(theme()));
    QApplication::setFont(theme().font());
    qApp->setStyleSheet(styleSheetFor(theme()));
}

void enlargeType(int fontPixels) {
    if (std::exchange(leastFontPixels(), fontPixels) != fontPixels) applyTheme(theme().kind);
}

FigureTheme::FigureTheme(FigureColours colours) : before_(theme()) {
    currentTheme() = colours == FigureColours::dark
                         ? darkTheme()
                         : (colours == FigureColours::light ? lightTheme() : greyTheme());
}

FigureTheme::~FigureTheme() {
    currentTheme() = before_;
}

QColor runColour(int index) {
    constexpr std::array<QRgb, 3> kGreys{0x202020, 0x707070, 0xa8a8a8};
    if (theme().isGrey) return kGreys[index % kGreys.size()];
    // After Okabe and Ito's palette for the colour-blind, at middle lightness.
    constexpr std::array<QRgb, kRunColours> kColours{0x2f8fdd, 0xe08a00, 0x00a77c, 0xd071a8,
                                                     0x8c7ae6, 0xdb5a2a, 0x3bb8cc, 0xa39a2a};
    return kColours[index % kRunColours];
}

QColor deviceColour(int index) {
    return runColour(1 + index % (kRunColours - 1));
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

}  // namespace heuriscope::ui
