#include "widgets/prose_view.h"

#include "engine/base/text.h"
#include "formats/io/qt_text.h"
#include "widgets/theme.h"

#include <QEvent>
#include <QPainter>
#include <QScrollBar>

#include <utility>

namespace muster {
namespace {

QString coloured(const QColor& colour, std::string_view plain)
{
    return qs("<span style='color:%1'>%2</span>").arg(colour.name(), Prose::text(plain));
}

} // namespace

QString Prose::text(std::string_view plain) { return qs(printable(plain)).toHtmlEscaped(); }
QString Prose::strong(std::string_view plain) { return qs("<b>") + text(plain) + qs("</b>"); }
QString Prose::faint(std::string_view plain) { return coloured(colours().secondary, plain); }
QString Prose::alarming(std::string_view plain) { return coloured(colours().error, plain); }

void Prose::paragraph(const QString& markup) { m_markup += qs("<p style='margin:3px 0'>") + markup + qs("</p>"); }

ProseView::ProseView(std::function<void(Prose&)> write) : m_write(std::move(write))
{
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(scaled(8));
    rewrite();
}

void ProseView::rewrite()
{
    if (!std::exchange(m_isDue, true)) QMetaObject::invokeMethod(this, &ProseView::writeNow, Qt::QueuedConnection);
}

void ProseView::writeNow()
{
    m_isDue = false;
    Prose prose;
    m_write(prose);
    if (prose.m_markup != m_prose.m_markup) {
        const int position = verticalScrollBar()->value();
        setHtml(prose.m_markup);
        verticalScrollBar()->setValue(position);
    }
    m_prose = std::move(prose);
}

void ProseView::paintEvent(QPaintEvent* event)
{
    QTextBrowser::paintEvent(event);
    if (!hasFocus()) return;
    QPainter painter(viewport());
    painter.setPen(colours().link);
    painter.drawRect(viewport()->rect().adjusted(0, 0, -1, -1));
}

void ProseView::scrollContentsBy(int, int) { viewport()->update(); }

bool ProseView::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) rewrite();
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) viewport()->update();
    return QTextBrowser::event(event);
}

} // namespace muster
