#include "widgets/tokens.h"

#include <QApplication>
#include <QFontInfo>
#include <QPalette>

#include <algorithm>
#include <cmath>

namespace muster {

const Colours& coloursFor(bool isDark)
{
    static const Colours light = {.surface = 0xFFFFFF,
                                  .panel = 0xF3F4F6,
                                  .header = 0xF9FAFB,
                                  .divider = 0xE1E4E9,
                                  .rowLine = 0xEEF0F3,
                                  .border = 0xC9CED6,
                                  .button = 0xFFFFFF,
                                  .track = 0xE6E8EC,
                                  .selection = 0xE6F0FD,
                                  .text = 0x1B1E23,
                                  .secondary = 0x5C6370,
                                  .disabled = 0x9AA1AC,
                                  .link = 0x1A5FD0,
                                  .primary = 0x1A5FD0,
                                  .checkEdge = 0x838A96,
                                  .good = 0x14663A,
                                  .goodFill = 0xE0F3E7,
                                  .warning = 0x7A4A00,
                                  .warningFill = 0xFFF6E2,
                                  .error = 0xB3261E,
                                  .errorFill = 0xFDEDEB,
                                  .status = {0x0A3780, 0x2F94DB, 0xB84E00, 0x919191},
                                  .shades = {0x566070, 0x8A93A1, 0xB4BBC6, 0xD6DAE0},
                                  .priceTints = {0xC4E8D1, 0xDDF2E4, 0xEFF8F2, 0xF6F7F9}};
    static const Colours dark = {.surface = 0x1B1E23,
                                 .panel = 0x25292F,
                                 .header = 0x202329,
                                 .divider = 0x353A43,
                                 .rowLine = 0x282C33,
                                 .border = 0x464D58,
                                 .button = 0x363C45,
                                 .track = 0x16181C,
                                 .selection = 0x22344F,
                                 .text = 0xE6E8EB,
                                 .secondary = 0xA0A7B2,
                                 .disabled = 0x666D78,
                                 .link = 0x8DBBFF,
                                 .primary = 0x2F6FDB,
                                 .checkEdge = 0x7D8592,
                                 .good = 0x7FD9A4,
                                 .goodFill = 0x1C3528,
                                 .warning = 0xF2C66D,
                                 .warningFill = 0x332B1A,
                                 .error = 0xFF9D94,
                                 .errorFill = 0x3D2322,
                                 .status = {0xB5E6FF, 0x3D8BE0, 0xE69F00, 0x707070},
                                 .shades = {0xA3ACB9, 0x788190, 0x59616E, 0x414853},
                                 .priceTints = {0x23523A, 0x1F3F2F, 0x1D2D27, 0x22252B}};
    return isDark ? dark : light;
}

const Colours& colours() { return coloursFor(QApplication::palette().color(QPalette::Window).lightness() < 128); }

QColor mixed(const QColor& from, const QColor& to, float share)
{
    const auto mix = [share](float first, float second) { return first + (second - first) * share; };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

QColor Colours::ofPart(std::size_t costPart) const
{
    switch (costPart) {
    case Rent: return shades[0];
    case Setup: return shades[3];
    case Disk: return shades[1];
    case Download: return shades[2];
    case Upload: return mixed(shades[0], shades[1], 0.5F);
    case Electricity: return mixed(shades[1], shades[2], 0.5F);
    default: return mixed(shades[0], text, 0.6F);
    }
}

QColor Colours::ink(Tone tone) const
{
    return std::array{secondary, link, good, warning, error}[static_cast<std::size_t>(tone)];
}

QColor Colours::fill(Tone tone) const
{
    return std::array{panel, selection, goodFill, warningFill, errorFill}[static_cast<std::size_t>(tone)];
}

QFont fontOf(Type type)
{
    static const std::array<QFont, 7> fonts = [] {
        const auto inter = [](int pixels, QFont::Weight weight) {
            QFont font({QStringLiteral("Inter"), QApplication::font().family()});
            font.setPixelSize(scaled(pixels));
            font.setWeight(weight);
            // Full hinting spaces Inter's letters unevenly.
            font.setHintingPreference(QFont::PreferVerticalHinting);
            if (pixels >= 20) font.setLetterSpacing(QFont::PercentageSpacing, 98);
            return font;
        };
        return std::array{inter(12, QFont::Normal),   inter(13, QFont::Normal),   inter(13, QFont::Medium),
                          inter(13, QFont::DemiBold), inter(15, QFont::DemiBold), inter(20, QFont::DemiBold),
                          inter(32, QFont::DemiBold)};
    }();
    return fonts[static_cast<std::size_t>(type)];
}

int scaled(int pixels)
{
    constexpr double usualFontPixels = 13;
    static const double scale = std::max(1.0, QFontInfo(QApplication::font()).pixelSize() / usualFontPixels);
    return static_cast<int>(std::lround(pixels * scale));
}

int textWidth(const QString& text, Type type) { return QFontMetrics(fontOf(type)).horizontalAdvance(text) + 1; }

} // namespace muster
