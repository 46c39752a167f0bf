#include "widgets/prose_view.h"

#include "engine/base/text.h"
#include "formats/io/qt_text.h"
#include "widgets/theme.h"

#include <QEvent>
#include <QPainter>
#include <QScrollBar>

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

QString Prose::mark(OfferStatus status)
{
    constexpr std::array<std::string_view, 4> shapes = {"\u25c6 ", "\u25cf ", "\u25bc ", "\u2715 "};
    return coloured(colours().of(status), shapes[static_cast<std::size_t>(status)]);
}

QString Prose::link(std::string_view plain, std::function<void()> action)
{
    m_actions.push_back(std::move(action));
    return qs("<a href='do:%1' style='text-decoration:none;color:%2'>%3</a>")
        .arg(QString::number(m_actions.size() - 1), colours().link.name(), text(plain));
}

void Prose::paragraph(const QString& markup) { m_markup += qs("<p style='margin:3px 0'>") + markup + qs("</p>"); }

ProseView::ProseView(std::function<void(Prose&)> write) : m_write(std::move(write))
{
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(scaled(8));
    // Queued, and with its own copy, because an action can rewrite the text that it came from.
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        QMetaObject::invokeMethod(this, m_prose.m_actions.at(url.path().toUInt()), Qt::QueuedConnection);
    });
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
