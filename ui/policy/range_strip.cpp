#include "policy/range_strip.h"

#include "engine/base/text.h"
#include "formats/io/qt_text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace muster {

RangeStrip::RangeStrip()
{
    setFixedHeight(scaled(40));
    setCursor(Qt::SizeHorCursor);
    setToolTip(tr("The offers that pass all other constraints. Drag a handle, or type the ends below."));
}

void RangeStrip::setHistogram(Histogram histogram)
{
    m_histogram = std::move(histogram);
    update();
}

void RangeStrip::setRange(double low, double high)
{
    std::tie(m_low, m_high) = std::pair(low, high);
    update();
}

QRectF RangeStrip::plot() const { return QRectF(rect()).adjusted(scaled(4), 0, -scaled(4), -scaled(12)); }

double RangeStrip::handleX(bool isLow) const
{
    const Bins bins = m_histogram ? m_histogram->bins : Bins();
    const double value = isLow ? knownOr(m_low, -unlimited) : knownOr(m_high, unlimited);
    return plot().left() + plot().width() * std::clamp((value - bins.low) / (bins.high() - bins.low), 0.0, 1.0);
}

void RangeStrip::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(plot(), colours().data);
    if (!m_histogram || m_histogram->tallest() == 0) return;
    const Histogram& histogram = *m_histogram;
    const Bins& bins = histogram.bins;
    const double width = plot().width() / bins.count;
    const double tallest = histogram.tallest();
    for (int bin = 0; bin < bins.count; ++bin) {
        const double height =
            histogram.total(bin) == 0 ? 0 : std::max(1.5, plot().height() * histogram.total(bin) / tallest);
        const double failing = height * histogram.counts[static_cast<std::size_t>(OfferStatus::Rejected)][bin] /
                               std::max(1.0, histogram.total(bin));
        const QRectF bar(plot().left() + bin * width, plot().bottom() - height, width - 1, height);
        painter.fillRect(bar, colours().of(OfferStatus::Eligible));
        painter.fillRect(bar.adjusted(0, 0, 0, failing - height), colours().of(OfferStatus::Rejected));
    }
    QFont small = font();
    small.setPixelSize(scaled(10));
    painter.setFont(small);
    painter.setPen(colours().secondary);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom,
                     qs(bins.underflows ? "<" + shortNumber(bins.edge(1)) : shortNumber(bins.low)));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom,
                     qs(bins.overflows ? shortNumber(bins.edge(bins.count - 1)) + "+" : shortNumber(bins.high())));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colours().text);
    painter.setBrush(colours().panel);
    for (const double x : {handleX(true), handleX(false)}) {
        painter.drawLine(QPointF(x, 0), QPointF(x, plot().bottom()));
        painter.drawRoundedRect(QRectF(x - scaled(3), plot().center().y() - scaled(6), scaled(6), scaled(12)), 2, 2);
    }
}

void RangeStrip::mousePressEvent(QMouseEvent* event)
{
    m_dragsLow = event->position().x() < (handleX(true) + handleX(false)) / 2;
    onPressed();
    mouseMoveEvent(event);
}

void RangeStrip::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_histogram || !event->buttons().testFlag(Qt::LeftButton)) return;
    const Bins& bins = m_histogram->bins;
    const int edge =
        std::clamp(static_cast<int>(std::lround((event->position().x() - plot().left()) / plot().width() * bins.count)),
                   0, bins.count);
    const bool isOpen = edge == (m_dragsLow ? 0 : bins.count);
    const double value = std::rint(bins.edge(edge) * 1e9) / 1e9;
    onDragged(m_dragsLow, isOpen ? unknown : m_dragsLow ? std::fmin(value, m_high) : std::fmax(value, m_low));
}

} // namespace muster
