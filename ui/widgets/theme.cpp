#include "widgets/theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace muster {
namespace {

const Colours& coloursFor(bool isDark)
{
    static const Colours light = {
        {0x0A3780, 0x2F94DB, 0xB84E00, 0x919191}, 0xFFFFFF, 0xF3F4F6, 0x1B1E23, 0x5C6370, 0xE3E5E9, 0x1459B8, 0xB3261E};
    static const Colours dark = {
        {0xB5E6FF, 0x3D8BE0, 0xE69F00, 0x707070}, 0x1B1E23, 0x25292F, 0xE6E8EB, 0xA0A7B2, 0x343941, 0x8CC4FF, 0xFF9A91};
    return isDark ? dark : light;
}

bool isDark(const QPalette& palette) { return palette.color(QPalette::Window).lightness() < 128; }

QColor mixed(const QColor& from, const QColor& to, float share)
{
    const auto mix = [share](float first, float second) { return first + (second - first) * share; };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

/// Fusion draws outlines darker than the window, which hides them in the dark theme, and a faint focus frame.
class OutlinedFusion : public QProxyStyle {
public:
    OutlinedFusion() : QProxyStyle(QStringLiteral("fusion")) {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool isBox = element == PE_IndicatorCheckBox;
        if ((isBox || element == PE_FrameLineEdit) && isDark(option->palette))
            outline(*painter, option->rect,
                    option->state.testFlag(State_HasFocus)
                        ? colours().link
                        : mixed(colours().panel, colours().secondary, isBox ? 0.8F : 0.35F));
        if (element == PE_FrameFocusRect && option->state.testFlag(State_KeyboardFocusChange))
            outline(*painter, option->rect, option->palette.buttonText().color());
        if (element == PE_Frame) outlineFocus(*painter, *option);
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override
    {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        if (control == CC_ComboBox || control == CC_Slider) outlineFocus(*painter, *option);
    }

private:
    static void outline(QPainter& painter, const QRect& box, const QColor& colour)
    {
        painter.save();
        painter.setPen(colour);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box.adjusted(0, 0, -1, -1));
        painter.restore();
    }

    static void outlineFocus(QPainter& painter, const QStyleOption& option)
    {
        if (option.state.testFlags(State_HasFocus | State_KeyboardFocusChange))
            outline(painter, option.rect, colours().link);
    }
};

} // namespace

void applyTheme(ThemeChoice choice)
{
    static const bool systemIsDark = isDark(QApplication::palette());
    const bool dark = choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark;
    const Colours& ours = coloursFor(dark);
    QPalette palette(dark ? ours.grid : ours.panel, ours.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, ours.text);
        palette.setColor(QPalette::Disabled, role, mixed(ours.text, ours.panel, 0.55F));
    }
    palette.setColor(QPalette::Base, ours.data);
    palette.setColor(QPalette::ToolTipBase, ours.data);
    palette.setColor(QPalette::AlternateBase, ours.panel);
    palette.setColor(QPalette::PlaceholderText, ours.secondary);
    palette.setColor(QPalette::Highlight, mixed(ours.data, ours.of(OfferStatus::Eligible), 0.38F));
    palette.setColor(QPalette::Link, ours.link);
    // Messages of error take this role, so they follow a change of theme.
    palette.setColor(QPalette::BrightText, ours.error);
    if (!dynamic_cast<OutlinedFusion*>(QApplication::style())) QApplication::setStyle(new OutlinedFusion);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

const Colours& colours() { return coloursFor(isDark(QApplication::palette())); }

QColor Colours::ofPart(std::size_t costPart) const
{
    constexpr std::array<float, CostPartCount> shades = {0.45F, 0.15F, 0.72F, 0.0F, 0.6F, 0.3F};
    return mixed(text, data, shades[costPart]);
}

void paintMark(QPainter& painter, QPointF centre, double radius, OfferStatus status)
{
    const auto at = [&](double x, double y) { return centre + radius * QPointF(x, y); };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(colours().of(status));
    painter.setPen(status == OfferStatus::Rejected ? QPen(colours().of(status), radius / 2.5) : QPen(Qt::NoPen));
    switch (status) {
    case OfferStatus::Picked:
        painter.drawPolygon(QPolygonF({at(0, -1.3), at(1.15, 0), at(0, 1.3), at(-1.15, 0)}));
        break;
    case OfferStatus::Eligible: painter.drawEllipse(centre, radius * 0.9, radius * 0.9); break;
    case OfferStatus::Tail: painter.drawPolygon(QPolygonF({at(-1.1, -0.9), at(1.1, -0.9), at(0, 1.1)})); break;
    case OfferStatus::Rejected:
        painter.drawLines(QList{at(-0.8, -0.8), at(0.8, 0.8), at(-0.8, 0.8), at(0.8, -0.8)});
        break;
    }
    painter.restore();
}

QIcon markIcon(OfferStatus status)
{
    QPixmap picture(64, 64);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paintMark(painter, {32, 32}, 19, status);
    painter.end();
    return picture;
}

int scaled(int pixels)
{
    constexpr double usualFontPixels = 12;
    return static_cast<int>(
        std::lround(pixels * std::max(1.0, QFontInfo(QApplication::font()).pixelSize() / usualFontPixels)));
}

} // namespace muster
