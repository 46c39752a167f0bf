#include "widgets/toast.h"

#include "widgets/displays.h"

#include <QAccessible>
#include <QPainter>

#include <algorithm>
#include <chrono>

namespace muster {

Toast::Toast(QWidget& window) : QLabel(&window)
{
    setObjectName(qs("news"));
    setTextFormat(Qt::PlainText);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &QWidget::hide);
}

Toast& Toast::of(QWidget& window)
{
    for (QObject* child : window.children())
        if (auto* toast = dynamic_cast<Toast*>(child)) return *toast;
    return *new Toast(window);
}

void Toast::say(const QString& message)
{
    setText(message);
    const QSize room = parentWidget()->size();
    resize(std::min(fontMetrics().horizontalAdvance(message) + scaled(34), room.width() - scaled(48)),
           scaled(space::notice));
    move((room.width() - width()) / 2, room.height() - height() - scaled(24));
    show();
    raise();
    m_timer.start(std::chrono::seconds(5));
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Toast::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintRounded(painter, rect(), colours().text);
    painter.setPen(colours().surface);
    painter.drawText(rect(), Qt::AlignCenter, fontMetrics().elidedText(text(), Qt::ElideMiddle, width() - scaled(32)));
}

} // namespace muster
