#include "policy/live_edit.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "formats/io/written_number.h"
#include "widgets/parts.h"

#include <QKeyEvent>
#include <QPainter>

namespace muster {

LiveEdit::LiveEdit(Workspace& workspace, QString title, Note& fault,
                   std::function<void(Policy&, const std::string&)> apply)
    : m_workspace(workspace), m_title(std::move(title)), m_fault(fault), m_apply(std::move(apply))
{
    setMinimumWidth(1);
    connect(this, &QLineEdit::textEdited, this, &LiveEdit::commit);
}

void LiveEdit::commit()
{
    if (m_gesture == 0) m_gesture = m_workspace.newGesture();
    m_isCommitting = true;
    QString fault;
    try {
        m_workspace.editPolicy(
            m_title, [&](Policy& policy) { m_apply(policy, text().toStdString()); }, m_gesture);
    } catch (const InputError& error) {
        fault = tr("Not applied: %1").arg(qs(error.what()));
    }
    m_isCommitting = false;
    m_hasFault = !fault.isEmpty();
    m_fault.say(fault);
}

void LiveEdit::follow(std::string_view value)
{
    const bool hasChanged = std::exchange(m_value, qs(value)) != qs(value);
    if (m_isCommitting || !hasChanged) return;
    m_gesture = 0;
    setText(m_value);
    setCursorPosition(0);
    if (std::exchange(m_hasFault, false)) m_fault.say({});
}

bool LiveEdit::event(QEvent* event)
{
    if (event->type() == QEvent::FocusOut) {
        m_gesture = 0;
        if (!m_hasFault && text() != m_value) setText(m_value);
    }
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        // Ctrl+E would otherwise move the cursor rather than export.
        const bool isTheWindows = key->modifiers().testFlag(Qt::ControlModifier) &&
                                  (key->key() == Qt::Key_Z || key->key() == Qt::Key_Y || key->key() == Qt::Key_E);
        if (isTheWindows) return false;
    }
    return QLineEdit::event(event);
}

/// A text that is too long ends in an ellipsis until it is edited, rather than in half a letter.
void LiveEdit::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    const QRect inside = rect().adjusted(3, 2, -1, -2);
    if (hasFocus() || fontMetrics().horizontalAdvance(text()) <= inside.width() - 2) return;
    QPainter painter(this);
    painter.fillRect(inside, palette().base());
    painter.drawText(inside, Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, inside.width()));
}

void LiveEdit::keyPressEvent(QKeyEvent* event)
{
    const auto value = parseNumber(m_value.toStdString());
    if (m_step == 0 || !value || (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)) {
        QLineEdit::keyPressEvent(event);
        return;
    }
    setText(qs(exactNumber(std::rint((*value + (event->key() == Qt::Key_Up ? m_step : -m_step)) * 1e9) / 1e9)));
    commit();
}

std::string withDecimalPoint(const std::string& typed)
{
    if (!contains(typed, ",") || contains(typed, "%")) return typed;
    const WrittenNumber number(typed);
    const auto value = number.isAmbiguous() ? std::nullopt : number.withComma ? number.withComma : number.withPoint;
    return value ? exactNumber(*value) : typed;
}

} // namespace muster
