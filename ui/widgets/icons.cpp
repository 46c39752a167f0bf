#include "widgets/icons.h"

#include "formats/io/qt_text.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include <array>
#include <cmath>
#include <functional>

namespace muster {
namespace {

constexpr std::array fileNames = {
    "arrow-down", "arrow-up", "ban",   "batch",  "check",   "chevron-down", "chevron-left", "chevron-right",
    "chevron-up", "clock",    "close", "cloud",  "cluster", "compare",      "edit",         "error",
    "export",     "file",     "help",  "import", "info",    "jobs",         "machines",     "market",
    "more",       "paste",    "pin",   "plan",   "plus",    "redo",         "refresh",      "save",
    "search",     "service",  "trash", "undo",   "wallet",  "warning"};
static_assert(fileNames.size() == static_cast<std::size_t>(Icon::Warning) + 1);

QPixmap picture(Icon which, int pixels, const QColor& colour)
{
    const QString path = qs(":/icons/%1.svg").arg(qs(fileNames[static_cast<std::size_t>(which)]));
    const QString key = path + colour.name() + u' ' + QString::number(pixels);
    QPixmap made;
    if (QPixmapCache::find(key, &made)) return made;
    made = QPixmap(pixels, pixels);
    made.fill(Qt::transparent);
    QPainter painter(&made);
    QSvgRenderer(path).render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(made.rect(), colour);
    painter.end();
    QPixmapCache::insert(key, made);
    return made;
}

void paintFitted(QPainter& painter, const QRect& box, Icon which, const QColor& colour)
{
    const auto pixels = static_cast<int>(std::lround(box.width() * painter.device()->devicePixelRatio()));
    if (pixels > 0) painter.drawPixmap(box, picture(which, pixels, colour));
}

QRect squareIn(const QRect& box, int side)
{
    return {box.left() + (box.width() - side) / 2, box.top() + (box.height() - side) / 2, side, side};
}

/// Paints when asked, and so in the theme of that moment.
class LiveIcon : public QIconEngine {
public:
    using Paint = std::function<void(QPainter&, const QRect&, QIcon::Mode, QIcon::State)>;

    explicit LiveIcon(Paint paint) : m_paint(std::move(paint)) {}

    QIconEngine* clone() const override { return new LiveIcon(m_paint); }

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State state) override
    {
        m_paint(*painter, squareIn(box, std::min(box.width(), box.height())), mode, state);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap made(size);
        made.fill(Qt::transparent);
        QPainter painter(&made);
        paint(&painter, made.rect(), mode, state);
        return made;
    }

private:
    Paint m_paint;
};

} // namespace

QIcon icon(Icon which, Tone tone)
{
    return QIcon(new LiveIcon([=](QPainter& painter, const QRect& box, QIcon::Mode mode, QIcon::State) {
        paintFitted(painter, box, which, mode == QIcon::Disabled ? colours().disabled : colours().ink(tone));
    }));
}

void paintIcon(QPainter& painter, const QRect& box, Icon which, const QColor& colour)
{
    paintFitted(painter, squareIn(box, scaled(space::icon)), which, colour);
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
    return QIcon(new LiveIcon([status](QPainter& painter, const QRect& box, QIcon::Mode, QIcon::State) {
        paintMark(painter, QRectF(box).center(), box.width() * 0.28, status);
    }));
}

} // namespace muster
