#include "widgets/style.h"

#include "widgets/theme.h"

#include <QApplication>
#include <QMenu>
#include <QStyleOption>
#include <QTableView>

#include <algorithm>

namespace muster {
namespace {

QSize buttonSize(const QStyleOption& option, const QString& text, bool hasIcon, bool hasMenu, Look look)
{
    const bool isLow = look == Look::Small || look == Look::Link || look == Look::Quiet;
    const int height = scaled(isLow ? space::smallControl : space::control);
    if (text.isEmpty()) return {height, height};
    const int padding = look == Look::Link || look == Look::Quiet   ? 4
                        : look == Look::Small || look == Look::Chip ? 9
                                                                    : 11;
    return {option.fontMetrics.size(Qt::TextShowMnemonic, text).width() + 2 * scaled(padding) +
                (hasIcon ? scaled(space::icon + Style::iconGap - 2) : 0) + (hasMenu ? scaled(space::icon) : 0),
            height};
}

} // namespace

int Style::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ButtonShiftHorizontal:
    case PM_ButtonShiftVertical:
    case PM_TabBarTabShiftVertical:
    case PM_TabBarTabOverlap:
    case PM_MenuBarItemSpacing:
    case PM_MenuBarPanelWidth:
    case PM_MenuBarVMargin: return 0;
    case PM_SplitterWidth:
    case PM_MenuPanelWidth:
    case PM_TabBarBaseOverlap: return 1;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
    case PM_ToolTipLabelFrameWidth: return scaled(space::tight);
    case PM_MenuBarHMargin:
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing:
    case PM_HeaderMargin:
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing: return scaled(space::gap);
    case PM_ScrollBarExtent: return scaled(10);
    case PM_ScrollBarSliderMin: return scaled(32);
    case PM_TabBarTabHSpace: return scaled(24);
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
    case PM_SmallIconSize:
    case PM_ButtonIconSize:
    case PM_TabBarIconSize: return scaled(space::icon);
    case PM_SliderLength:
    case PM_SliderThickness:
    case PM_SliderControlThickness: return scaled(18);
    case PM_MessageBoxIconSize: return scaled(32);
    case PM_LayoutLeftMargin:
    case PM_LayoutTopMargin:
    case PM_LayoutRightMargin:
    case PM_LayoutBottomMargin: return scaled(widget && widget->isWindow() ? space::padding : space::gap);
    // A cell's text keeps this much and one pixel from its edges.
    case PM_FocusFrameHMargin: return scaled(qobject_cast<const QTableView*>(widget) ? space::gap : space::tight) - 1;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget, QStyleHintReturn* answer) const
{
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText: return 0;
    case SH_UnderlineShortcut:
        return qobject_cast<const QMenu*>(widget) || (widget && widget->inherits("QMenuBar") && widget->hasFocus());
    case SH_Menu_Scrollable: return 1;
    case SH_Slider_AbsoluteSetButtons: return Qt::LeftButton;
    case SH_Table_GridLineColor: return static_cast<int>(colours().rowLine.rgba());
    default: return QProxyStyle::styleHint(hint, option, widget, answer);
    }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                              const QWidget* widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, contents, widget);
    switch (type) {
    case CT_PushButton: {
        const auto& button = *static_cast<const QStyleOptionButton*>(option);
        return buttonSize(button, button.text, !button.icon.isNull(),
                          button.features.testFlag(QStyleOptionButton::HasMenu), lookOf(widget));
    }
    case CT_ToolButton: {
        const auto& button = *static_cast<const QStyleOptionToolButton*>(option);
        if (button.toolButtonStyle == Qt::ToolButtonTextUnderIcon)
            return {button.fontMetrics.horizontalAdvance(button.text) + scaled(11), scaled(48)};
        return buttonSize(button, button.toolButtonStyle == Qt::ToolButtonIconOnly ? QString() : button.text,
                          button.toolButtonStyle != Qt::ToolButtonTextOnly && !button.icon.isNull(),
                          button.features.testFlag(QStyleOptionToolButton::HasMenu), lookOf(widget));
    }
    case CT_LineEdit:
    case CT_SpinBox: return {usual.width() + scaled(space::wide), scaled(space::control)};
    case CT_ComboBox: return {contents.width() + scaled(38), scaled(space::control)};
    case CT_HeaderSection:
        return {usual.width(),
                std::max(usual.height() - 2 * scaled(space::gap) + scaled(space::tight), scaled(space::tableRow))};
    case CT_TabBarTab: return {usual.width(), scaled(space::header)};
    case CT_MenuBarItem: return {contents.width() + scaled(space::padding), scaled(space::smallControl)};
    case CT_MenuItem: {
        const bool isLine =
            static_cast<const QStyleOptionMenuItem*>(option)->menuItemType == QStyleOptionMenuItem::Separator;
        return {usual.width(), scaled(isLine ? 9 : 26)};
    }
    case CT_ItemViewItem: return usual.expandedTo({0, scaled(space::compactRow)});
    default: return usual;
    }
}

QRect Style::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const
{
    if (element == SE_LineEditContents && static_cast<const QStyleOptionFrame*>(option)->lineWidth > 0)
        return option->rect.adjusted(scaled(7), 1, -scaled(6), -1);
    if (element == SE_PushButtonContents) return option->rect;
    return QProxyStyle::subElementRect(element, option, widget);
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                            const QWidget* widget) const
{
    const QRect whole = option->rect;
    const int arrow = scaled(24);
    if (control == CC_ComboBox && part == SC_ComboBoxEditField) return whole.adjusted(scaled(8), 1, -arrow, -1);
    if (control == CC_ComboBox && part == SC_ComboBoxArrow) return whole.adjusted(whole.width() - arrow, 0, 0, 0);
    if (control == CC_SpinBox && part == SC_SpinBoxEditField) return whole.adjusted(scaled(7), 2, -arrow, -2);
    if (control != CC_ScrollBar) return QProxyStyle::subControlRect(control, option, part, widget);

    // A scroll bar has no arrows.
    const auto& bar = *static_cast<const QStyleOptionSlider*>(option);
    const bool isAcross = bar.orientation == Qt::Horizontal;
    const int length = isAcross ? whole.width() : whole.height();
    const double range = static_cast<double>(bar.maximum) - bar.minimum;
    const int size =
        std::min(length, std::max(pixelMetric(PM_ScrollBarSliderMin, option, widget),
                                  static_cast<int>(length * (bar.pageStep / std::max(1.0, range + bar.pageStep)))));
    const int start =
        sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, length - size, bar.upsideDown);
    const auto stretch = [&](int from, int to) {
        return isAcross ? QRect(from, 0, to - from, whole.height()) : QRect(0, from, whole.width(), to - from);
    };
    switch (part) {
    case SC_ScrollBarGroove: return stretch(0, length);
    case SC_ScrollBarSubPage: return stretch(0, start);
    case SC_ScrollBarSlider: return stretch(start, start + size);
    case SC_ScrollBarAddPage: return stretch(start + size, length);
    default: return {};
    }
}

void Style::polish(QWidget* widget)
{
    QProxyStyle::polish(widget);
    // A key acts at once in a dialog, so it shows its focus from the start.
    if (widget->inherits("QDialog")) widget->setAttribute(Qt::WA_KeyboardFocusChange);
}

QIcon Style::standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const
{
    switch (which) {
    case SP_LineEditClearButton: return icon(Icon::Close);
    case SP_MessageBoxInformation: return icon(Icon::Info, Tone::Info);
    case SP_MessageBoxQuestion: return icon(Icon::Help, Tone::Info);
    case SP_MessageBoxWarning: return icon(Icon::Warning, Tone::Warning);
    case SP_MessageBoxCritical: return icon(Icon::Error, Tone::Error);
    default: return QProxyStyle::standardIcon(which, option, widget);
    }
}

} // namespace muster
