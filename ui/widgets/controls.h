#pragma once

#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QLineEdit>

#include <functional>
#include <optional>

class QButtonGroup;

namespace muster {

QPushButton* primaryButton(std::string_view name, const QString& text, QObject* context,
                           const std::function<void()>& clicked);
QPushButton* linkButton(std::string_view name, const QString& text, QObject* context,
                        const std::function<void()>& clicked);
/// With no words, so the spoken name is also its tooltip.
QToolButton* iconButton(std::string_view name, Icon which, const QString& spokenName);

template <typename Button>
Button* withIcon(Button* button, Icon which)
{
    button->setIcon(icon(which));
    return button;
}

template <typename Button>
Button* withLook(Button* button, Look look)
{
    setLook(button, look);
    return button;
}

/// Gives a line or a combo box the border of an error.
void setInvalid(QWidget* field, bool isInvalid);
/// It then leaves the wheel to the panel around it, unless it has the focus.
QWidget* calmed(QWidget* control);

/// A few choices side by side. It is one stop for Tab, and the arrow keys move within it.
class Segmented : public QWidget {
public:
    /// Tests find its buttons as "name/0", "name/1" and so on.
    Segmented(std::string_view name, const QString& spokenName, const QStringList& choices);

    /// Only the user's choices.
    std::function<void(int)> onChosen;

    int current() const;
    void setCurrent(int index);
    QToolButton* button(int index) const;
    void setHasTrack(bool hasTrack) { m_hasTrack = hasTrack; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QButtonGroup* m_group;
    bool m_hasTrack = true;
};

/// A line with its unit in grey at the right end.
class UnitEdit : public QLineEdit {
public:
    void setUnit(const QString& unit, Tone tone = Tone::Neutral);
    /// A word in red that takes the unit's place, unless it is empty.
    void setAlarm(const QString& alarm);
    /// It then has the border of an error.
    void setInvalid(bool isInvalid) { muster::setInvalid(this, isInvalid); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void makeRoom();

    QString m_unit;
    QString m_alarm;
    Tone m_tone = Tone::Neutral;
};

} // namespace muster
