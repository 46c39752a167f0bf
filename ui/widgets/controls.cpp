#include "widgets/controls.h"

#include "widgets/displays.h"
#include "widgets/style.h"

#include <QButtonGroup>
#include <QEvent>
#include <QPainter>
#include <QSignalBlocker>

#include <utility>

namespace muster {

QPushButton* primaryButton(std::string_view name, const QString& text, QObject* context,
                           const std::function<void()>& clicked)
{
    return withLook(pushButton(name, text, context, clicked), Look::Primary);
}

QPushButton* linkButton(std::string_view name, const QString& text, QObject* context,
                        const std::function<void()>& clicked)
{
    QPushButton* button = withLook(pushButton(name, text, context, clicked), Look::Link);
    button->setCursor(Qt::PointingHandCursor);
    button->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    return button;
}

QToolButton* iconButton(std::string_view name, Icon which, const QString& spokenName)
{
    QToolButton* button = withIcon(flatButton(name, {}, spokenName), which);
    button->setToolButtonStyle(Qt::ToolButtonIconOnly);
    return button;
}

void setInvalid(QWidget* field, bool isInvalid)
{
    if (field->property(Style::invalid).toBool() == isInvalid) return;
    field->setProperty(Style::invalid, isInvalid);
    field->update();
}

QWidget* calmed(QWidget* control)
{
    class WheelGuard : public QObject {
    public:
        using QObject::QObject;

        bool eventFilter(QObject* watched, QEvent* event) override
        {
            if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) return false;
            event->ignore();
            return true;
        }
    };
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WheelGuard(control));
    return control;
}

Segmented::Segmented(std::string_view name, const QString& spokenName, const QStringList& choices)
    : m_group(new QButtonGroup(this))
{
    named(this, name, spokenName);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    setLayout(row({}));
    layout()->setSpacing(0);
    for (int index = 0; index < choices.size(); ++index) {
        QToolButton* segment =
            withLook(flatButton(std::to_string(index), choices[index], choices[index]), Look::Segment);
        segment->setToolTip({});
        segment->setCheckable(true);
        segment->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        m_group->addButton(segment, index);
        layout()->addWidget(segment);
    }
    setCurrent(0);
    connect(m_group, &QButtonGroup::idToggled, this, [this](int index, bool isOn) {
        if (!isOn) return;
        setCurrent(index);
        if (onChosen) onChosen(index);
    });
}

int Segmented::current() const { return m_group->checkedId(); }

void Segmented::setCurrent(int index)
{
    const QSignalBlocker blocker(m_group);
    for (QAbstractButton* segment : m_group->buttons())
        segment->setFocusPolicy(segment == button(index) ? Qt::TabFocus : Qt::NoFocus);
    if (button(index)) button(index)->setChecked(true);
}

QToolButton* Segmented::button(int index) const { return static_cast<QToolButton*>(m_group->button(index)); }

void Segmented::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    if (m_hasTrack) paintRounded(painter, rect(), colours().track);
}

void UnitEdit::setUnit(const QString& unit, Tone tone)
{
    if (m_unit == unit && m_tone == tone) return;
    m_unit = unit;
    m_tone = tone;
    makeRoom();
}

void UnitEdit::setAlarm(const QString& alarm)
{
    if (std::exchange(m_alarm, alarm) != alarm) makeRoom();
}

void UnitEdit::makeRoom()
{
    const int width = QFontMetrics(fontOf(Type::Caption)).horizontalAdvance(m_alarm.isEmpty() ? m_unit : m_alarm);
    setTextMargins(0, 0, width == 0 ? 0 : width + scaled(3), 0);
}

void UnitEdit::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    painter.setFont(fontOf(Type::Caption));
    painter.setPen(isEnabled() ? colours().ink(m_alarm.isEmpty() ? m_tone : Tone::Error) : colours().disabled);
    painter.drawText(rect().adjusted(0, 0, -scaled(space::gap), 0), Qt::AlignRight | Qt::AlignVCenter,
                     m_alarm.isEmpty() ? m_unit : m_alarm);
}

} // namespace muster
