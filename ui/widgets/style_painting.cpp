#include "widgets/displays.h"
#include "widgets/style.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QStyleOption>
#include <QTableView>

#include <algorithm>

namespace muster {
namespace {

bool has(const QStyleOption& option, QStyle::StateFlag flag) { return option.state.testFlag(flag); }

bool isHovered(const QStyleOption& option)
{
    return option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
}

bool showsFocus(const QStyleOption& option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

void paintRing(QPainter& painter, const QRect& box, const QColor& colour, int radius = space::radius)
{
    paintRounded(painter, box, Qt::transparent, colour, radius);
    paintRounded(painter, box.adjusted(1, 1, -1, -1), Qt::transparent, colour, radius - 1);
}

void paintFoot(QPainter& painter, const QRect& box, const QColor& colour, int thickness = 1)
{
    painter.fillRect(box.adjusted(0, box.height() - thickness, 0, 0), colour);
}

/// Of a line, a combo box or a spin box.
void paintField(QPainter& painter, const QStyleOption& option, bool isFocused, const QWidget* widget)
{
    const Colours& ours = colours();
    const bool isInvalid = widget && widget->property(Style::invalid).toBool();
    const QColor border = isInvalid ? ours.error : isHovered(option) ? ours.checkEdge : ours.border;
    paintRounded(painter, option.rect, has(option, QStyle::State_Enabled) ? ours.surface : ours.track, border);
    if (isFocused) paintRing(painter, option.rect, isInvalid ? ours.error : ours.link);
}

/// A segment with its icon on top is a choice of weight, and is marked in blue.
void paintButton(QPainter& painter, const QStyleOption& option, Look look, bool isFlat, bool isTall = false)
{
    const Colours& ours = colours();
    const bool isDown = has(option, QStyle::State_Sunken);
    const bool isOn = has(option, QStyle::State_On);
    const QColor touched = isDown ? ours.divider : isHovered(option) ? mixed(ours.track, ours.divider, 0.5F) : QColor();
    const auto orTouched = [&](const QColor& fill) { return touched.isValid() ? touched : fill; };
    if (look == Look::Segment && isOn)
        paintRounded(painter, option.rect, ours.button, isTall ? ours.link : ours.border);
    else if (isFlat || look == Look::Segment || look == Look::Link || look == Look::Quiet)
        paintRounded(painter, option.rect, orTouched(isOn ? ours.selection : Qt::transparent));
    else if (!has(option, QStyle::State_Enabled))
        paintRounded(painter, option.rect, ours.track);
    else if (look == Look::Primary)
        paintRounded(painter, option.rect, ours.primary.darker(isDown ? 119 : isHovered(option) ? 109 : 100));
    else if (look == Look::Chip)
        paintRounded(painter, option.rect, orTouched(isOn ? ours.header : Qt::transparent), ours.divider);
    else
        paintRounded(painter, option.rect, orTouched(isOn ? ours.selection : ours.button), ours.border);
    if (showsFocus(option)) paintRing(painter, option.rect, look == Look::Primary ? ours.text : ours.link);
}

QColor inkOf(const QStyleOption& option, Look look, bool isTall)
{
    const Colours& ours = colours();
    const bool isOn = has(option, QStyle::State_On);
    if (!has(option, QStyle::State_Enabled)) return ours.disabled;
    if (look == Look::Primary) return Qt::white;
    if (look == Look::Link || (isTall && isOn)) return ours.link;
    if (look == Look::Quiet || ((look == Look::Segment || look == Look::Chip) && !isOn)) return ours.secondary;
    return ours.text;
}

void paintTinted(QPainter& painter, const QRect& box, const QIcon& picture, const QColor& colour)
{
    QPixmap tinted = picture.pixmap(box.size(), painter.device()->devicePixelRatio());
    QPainter tinter(&tinted);
    tinter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    tinter.fillRect(tinted.rect(), colour);
    tinter.end();
    painter.drawPixmap(box, tinted);
}

struct Label {
    QString text;
    QIcon picture;
    bool hasMenu = false;
    bool isTall = false;
};

void paintLabel(QPainter& painter, const QStyleOption& option, Look look, const Label& label)
{
    const QColor ink = inkOf(option, look, label.isTall);
    const QRect box = option.rect;
    const int side = scaled(space::icon);
    const bool hasChevron = label.hasMenu && !label.text.isEmpty();
    const int before =
        label.picture.isNull() || label.isTall ? 0 : side + (label.text.isEmpty() ? 0 : scaled(Style::iconGap));
    const int after = hasChevron ? side + scaled(2) : 0;
    const int room = box.width() - before - after;
    const QString text = option.fontMetrics.size(Qt::TextShowMnemonic, label.text).width() <= room
                             ? label.text
                             : option.fontMetrics.elidedText(label.text, Qt::ElideRight, room, Qt::TextShowMnemonic);
    const int width = text.isEmpty() ? 0 : option.fontMetrics.size(Qt::TextShowMnemonic, text).width();
    const int left = box.left() + (room - width) / 2;
    QRect pictureBox(left, box.top() + (box.height() - side) / 2, side, side);
    QRect textBox(left + before, box.top(), width, box.height());
    if (label.isTall) {
        pictureBox.moveTo(box.left() + (box.width() - side) / 2, box.top() + scaled(7));
        textBox.setTop(box.top() + scaled(18));
    }
    const bool isChosen = look == Look::Segment && has(option, QStyle::State_On);
    if (!label.picture.isNull() && (look == Look::Primary || look == Look::Link || isChosen))
        paintTinted(painter, pictureBox, label.picture, isChosen ? colours().link : ink);
    else
        label.picture.paint(&painter, pictureBox, Qt::AlignCenter,
                            has(option, QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled);
    painter.setPen(ink);
    painter.drawText(textBox, Qt::AlignVCenter | Qt::TextHideMnemonic | Qt::TextDontClip, text);
    if (hasChevron)
        paintIcon(painter, {textBox.right() + scaled(4), box.top(), side, box.height()}, Icon::ChevronDown,
                  look == Look::Primary ? ink : colours().secondary);
}

void paintCheck(QPainter& painter, const QStyleOption& option, bool isRound)
{
    const Colours& ours = colours();
    const int side = std::min(option.rect.width(), option.rect.height());
    const QRect box = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, option.rect);
    const int radius = isRound ? space::icon / 2 : space::badgeRadius;
    const bool isEnabled = has(option, QStyle::State_Enabled);
    if (!has(option, QStyle::State_On) && !has(option, QStyle::State_NoChange)) {
        paintRounded(painter, box, isEnabled ? ours.surface : ours.track, isEnabled ? ours.checkEdge : ours.border,
                     radius);
    } else {
        paintRounded(painter, box, isEnabled ? ours.primary : ours.disabled, Qt::transparent, radius);
        const auto at = [&](double x, double y) { return box.topLeft() + side * QPointF(x, y); };
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(Qt::white, side * (isRound ? 0.4 : 0.11), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (isRound)
            painter.drawPoint(at(0.5, 0.5));
        else if (has(option, QStyle::State_On))
            painter.drawPolyline(QPolygonF({at(0.26, 0.52), at(0.43, 0.69), at(0.74, 0.33)}));
        else
            painter.drawLine(at(0.28, 0.5), at(0.72, 0.5));
    }
    if (!showsFocus(option)) return;
    // There is no room around it, so a gap inside sets the ring off from the fill.
    paintRing(painter, box, has(option, QStyle::State_On) ? ours.text : ours.link, radius);
    paintRounded(painter, box.adjusted(2, 2, -2, -2), Qt::transparent, ours.surface, radius - 2);
}

void paintSlider(QPainter& painter, const QStyleOption& option, const QRectF& handle, const QColor& fill)
{
    QRectF groove(option.rect.left(), handle.center().y() - scaled(2), option.rect.width(), scaled(4));
    paintRounded(painter, groove, colours().border, Qt::transparent, space::barRadius);
    groove.setRight(handle.center().x());
    paintRounded(painter, groove, fill, Qt::transparent, space::barRadius);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(showsFocus(option) ? QPen(colours().link, 2) : QPen(colours().checkEdge, 1));
    painter.setBrush(colours().button);
    painter.drawEllipse(handle.center(), scaled(15) / 2.0, scaled(15) / 2.0);
}

/// The arrow of the sort stands right beside the words.
void paintHeader(QPainter& painter, const QStyleOptionHeader& header)
{
    painter.fillRect(header.rect, colours().header);
    paintFoot(painter, header.rect, header.orientation == Qt::Horizontal ? colours().divider : colours().rowLine);
    const bool isSorted = header.sortIndicator != QStyleOptionHeader::None;
    const bool isRight = header.textAlignment.testFlag(Qt::AlignRight);
    const QRect box = header.rect.adjusted(scaled(space::gap), 0, -scaled(space::gap), 0);
    const int arrow = isSorted ? scaled(space::icon) : 0;
    const QFontMetrics metrics = painter.fontMetrics();
    // The words may use the margin before they are cut.
    QStringList lines = header.text.split(u'\n');
    for (QString& line : lines)
        line = metrics.elidedText(line, Qt::ElideRight, box.width() - arrow + scaled(space::tight));
    const QString text = lines.join(u'\n');
    const int width = metrics.size(0, text).width();
    const QRect both = QStyle::alignedRect(Qt::LeftToRight, header.textAlignment & Qt::AlignHorizontal_Mask,
                                           {width + arrow, box.height()}, box);
    painter.setPen(isSorted ? colours().text : colours().secondary);
    painter.drawText(both, Qt::AlignVCenter | (isRight ? Qt::AlignRight : Qt::AlignLeft) | Qt::TextDontClip, text);
    if (isSorted)
        paintIcon(painter, {isRight ? both.left() - 1 : both.left() + width + 1, box.top(), arrow, box.height()},
                  header.sortIndicator == QStyleOptionHeader::SortDown ? Icon::ArrowUp : Icon::ArrowDown,
                  colours().secondary);
}

/// Leaves the painter as it was found.
class Saved {
public:
    explicit Saved(QPainter* painter) : m_painter(painter) { painter->save(); }
    ~Saved() { m_painter->restore(); }
    Saved(const Saved&) = delete;
    Saved& operator=(const Saved&) = delete;

private:
    QPainter* m_painter;
};

} // namespace

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const
{
    const Saved saved(painter);
    const Colours& ours = colours();
    const QRect box = option->rect;
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool: return paintButton(*painter, *option, lookOf(widget), has(*option, State_AutoRaise));
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option); frame && frame->lineWidth > 0)
            paintField(*painter, *option, has(*option, State_HasFocus), widget);
        else if (widget && widget->parentWidget() && qobject_cast<QAbstractItemView*>(widget->parentWidget()->parent()))
            paintField(*painter, *option, true, widget);
        return;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck: return paintCheck(*painter, *option, false);
    case PE_IndicatorRadioButton: return paintCheck(*painter, *option, true);
    case PE_FrameFocusRect:
        // Buttons draw their own.
        if (has(*option, State_KeyboardFocusChange) && !(widget && widget->inherits("QAbstractButton")))
            paintRing(*painter, box, ours.link, space::badgeRadius);
        return;
    case PE_Frame:
    case PE_FrameGroupBox:
        return paintRounded(*painter, box, Qt::transparent, showsFocus(*option) ? ours.link : ours.divider, 0);
    case PE_PanelMenu:
    case PE_PanelTipLabel: return paintRounded(*painter, box, ours.surface, ours.border, 0);
    case PE_FrameMenu:
    case PE_FrameTabWidget: return;
    case PE_FrameTabBarBase: return paintFoot(*painter, box, ours.divider);
    case PE_PanelScrollAreaCorner: return painter->fillRect(box, ours.surface);
    case PE_PanelItemViewRow:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (qobject_cast<const QTableView*>(widget)) paintFoot(*painter, box, ours.rowLine);
        return;
    case PE_IndicatorArrowDown: return paintIcon(*painter, box, Icon::ChevronDown, ours.secondary);
    case PE_IndicatorArrowUp: return paintIcon(*painter, box, Icon::ChevronUp, ours.secondary);
    case PE_IndicatorArrowLeft: return paintIcon(*painter, box, Icon::ChevronLeft, ours.secondary);
    case PE_IndicatorArrowRight: return paintIcon(*painter, box, Icon::ChevronRight, ours.secondary);
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                        const QWidget* widget) const
{
    const Saved saved(painter);
    const Colours& ours = colours();
    const QRect box = option->rect;
    switch (element) {
    case CE_PushButton: {
        const auto& button = *static_cast<const QStyleOptionButton*>(option);
        paintButton(*painter, button, lookOf(widget), button.features.testFlag(QStyleOptionButton::Flat));
        return paintLabel(*painter, button, lookOf(widget),
                          {button.text, button.icon, button.features.testFlag(QStyleOptionButton::HasMenu)});
    }
    case CE_ComboBoxLabel: {
        QStyleOptionComboBox shown = *static_cast<const QStyleOptionComboBox*>(option);
        const int room = subControlRect(CC_ComboBox, &shown, SC_ComboBoxEditField, widget).width() - 2;
        shown.currentText = shown.fontMetrics.elidedText(shown.currentText, Qt::ElideRight, room);
        return QProxyStyle::drawControl(element, &shown, painter, widget);
    }
    case CE_Header: return paintHeader(*painter, *static_cast<const QStyleOptionHeader*>(option));
    case CE_HeaderSection:
    case CE_HeaderEmptyArea: painter->fillRect(box, ours.header); return paintFoot(*painter, box, ours.divider);
    case CE_TabBarTabShape:
        if (has(*option, State_Selected))
            paintFoot(*painter, box.adjusted(scaled(10), 0, -scaled(10), 0), ours.link, scaled(2));
        return;
    case CE_TabBarTabLabel: {
        QStyleOptionTab tab = *static_cast<const QStyleOptionTab*>(option);
        for (const auto role : {QPalette::WindowText, QPalette::Text})
            if (!has(tab, State_Selected) && !isHovered(tab)) tab.palette.setColor(role, ours.secondary);
        if (showsFocus(tab)) paintRing(*painter, box.adjusted(2, 4, -2, -4), ours.link);
        tab.state &= ~State_HasFocus;
        return QProxyStyle::drawControl(element, &tab, painter, widget);
    }
    case CE_Splitter: return painter->fillRect(box, ours.divider);
    case CE_MenuBarEmptyArea: return painter->fillRect(box, ours.panel);
    case CE_MenuBarItem:
        painter->fillRect(box, ours.panel);
        if (has(*option, State_Selected)) paintRounded(*painter, box.adjusted(0, 1, 0, -1), ours.divider);
        painter->setPen(ours.text);
        return painter->drawText(box,
                                 Qt::AlignCenter |
                                     (styleHint(SH_UnderlineShortcut, option, widget, nullptr) ? Qt::TextShowMnemonic
                                                                                               : Qt::TextHideMnemonic),
                                 static_cast<const QStyleOptionMenuItem*>(option)->text);
    case CE_MenuItem: {
        QStyleOptionMenuItem item = *static_cast<const QStyleOptionMenuItem*>(option);
        if (item.menuItemType == QStyleOptionMenuItem::Separator)
            return painter->fillRect(box.left(), box.center().y(), box.width(), 1, ours.divider);
        if (item.state.testFlags(State_Selected | State_Enabled))
            paintRounded(*painter, box, ours.selection, Qt::transparent, space::badgeRadius);
        item.state &= ~(State_Selected | State_HasFocus);
        return QProxyStyle::drawControl(element, &item, painter, widget);
    }
    default: QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                               const QWidget* widget) const
{
    const Saved saved(painter);
    const Colours& ours = colours();
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    switch (control) {
    case CC_ToolButton: {
        const auto& button = *static_cast<const QStyleOptionToolButton*>(option);
        if (button.features.testFlag(QStyleOptionToolButton::Arrow)) break;
        const bool isTall = button.toolButtonStyle == Qt::ToolButtonTextUnderIcon;
        const Look look = lookOf(widget);
        paintButton(*painter, button, look, has(button, State_AutoRaise) && look == Look::Plain, isTall);
        painter->setFont(button.font);
        return paintLabel(*painter, button, look,
                          {button.toolButtonStyle == Qt::ToolButtonIconOnly ? QString() : button.text,
                           button.toolButtonStyle == Qt::ToolButtonTextOnly ? QIcon() : button.icon,
                           button.features.testFlag(QStyleOptionToolButton::HasMenu), isTall});
    }
    case CC_ComboBox: {
        const bool isTyped = static_cast<const QStyleOptionComboBox*>(option)->editable;
        paintField(*painter, *option, isTyped ? has(*option, State_HasFocus) : showsFocus(*option), widget);
        return paintIcon(*painter, part(SC_ComboBoxArrow).translated(-scaled(2), 0), Icon::ChevronDown, ours.secondary);
    }
    case CC_SpinBox:
        paintField(*painter, *option, has(*option, State_HasFocus), widget);
        paintIcon(*painter, part(SC_SpinBoxUp).translated(-scaled(2), 1), Icon::ChevronUp, ours.secondary);
        return paintIcon(*painter, part(SC_SpinBoxDown).translated(-scaled(2), -1), Icon::ChevronDown, ours.secondary);
    case CC_Slider:
        return paintSlider(*painter, *option, part(SC_SliderHandle),
                           widget && widget->property(cutsTail).toBool() ? ours.of(OfferStatus::Tail) : ours.primary);
    case CC_ScrollBar: {
        const QWidget* area = widget && widget->parentWidget() ? widget->parentWidget()->parentWidget() : nullptr;
        const auto* scroller = qobject_cast<const QAbstractScrollArea*>(area);
        painter->fillRect(option->rect,
                          option->palette.color(scroller ? scroller->viewport()->backgroundRole() : QPalette::Base));
        const int inset = scaled(isHovered(*option) ? 2 : 3);
        return paintRounded(*painter, part(SC_ScrollBarSlider).adjusted(inset, inset, -inset, -inset),
                            isHovered(*option) ? ours.checkEdge : ours.border, Qt::transparent, space::barRadius);
    }
    default: break;
    }
    QProxyStyle::drawComplexControl(control, option, painter, widget);
}

} // namespace muster
