// What a chart draws itself, on screen or into a file.
#include "charts/chart_view.h"
#include "widgets/displays.h"
#include "widgets/file_prompts.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace muster {

void ChartView::drawLabel(QPainter& painter, QRectF box, int alignment, const QString& text) const
{
    painter.drawText(
        box, alignment,
        painter.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, static_cast<int>(box.width())));
}

QRectF ChartView::drawTag(QPainter& painter, QPointF middle, const QString& text, const QColor& fill, const QColor& ink,
                          const QColor& border) const
{
    QFont font = labelFont();
    font.setWeight(QFont::Medium);
    QRectF box(0, 0, QFontMetrics(font).horizontalAdvance(text) + scaled(14), scaled(20));
    box.moveCenter(middle);
    box.moveTopLeft({std::round(std::max(plot().left() + 2, std::min(box.left(), width() - box.width() - 4))),
                     std::round(std::max(1.0, box.top()))});
    paintRounded(painter, box, fill, border, space::badgeRadius);
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(box, Qt::AlignCenter, text);
    painter.setFont(labelFont());
    return box;
}

void ChartView::drawBackground(QPainter* painter, const QRectF& exposed)
{
    painter->fillRect(exposed, colours().surface);
    if (m_isEmpty) return;
    const auto rule = [&](double y, const QColor& colour) {
        painter->fillRect(QRectF(m_plot.left(), std::round(y), m_plot.width(), 1), colour);
    };
    for (const Tick& tick : m_yTicks) rule(yOf(tick.value), colours().rowLine);
    if (!m_xTicks.empty() || !m_yTicks.empty()) rule(m_plot.bottom(), colours().border);
}

void ChartView::paintAxes(QPainter& painter) const
{
    const int line = scaled(16);
    for (const Tick& tick : m_yTicks)
        painter.drawText(QRectF(0, yOf(tick.value) - line / 2.0, m_plot.left() - scaled(6), line),
                         Qt::AlignRight | Qt::AlignVCenter, tick.label);
    for (const Tick& tick : m_xTicks) {
        const double length = painter.fontMetrics().horizontalAdvance(tick.label) + 2;
        painter.drawText(
            QRectF(std::min(xOf(tick.value) - length / 2, width() - length), m_plot.bottom() + scaled(3), length, line),
            Qt::AlignCenter, tick.label);
    }
    drawLabel(painter, QRectF(scaled(8), height() - line - scaled(3), width() - scaled(16), line), Qt::AlignCenter,
              m_zoom ? tr("%1; double-click to zoom out").arg(m_xTitle) : m_xTitle);
    painter.save();
    painter.rotate(-90);
    // Beside the middle of the plot, as far as the chart's height allows.
    const double length = std::min(painter.fontMetrics().horizontalAdvance(m_yTitle) + 2, height());
    const double top = std::clamp(m_plot.center().y() - length / 2, 0.0, height() - length);
    drawLabel(painter, QRectF(-top - length, scaled(14), length, line), Qt::AlignCenter, m_yTitle);
    painter.restore();
}

/// Gives its left edge.
double ChartView::paintLegend(QPainter& painter) const
{
    double left = width() - scaled(space::tight);
    for (auto key = m_legend.rbegin(); key != m_legend.rend(); ++key) {
        left -= painter.fontMetrics().horizontalAdvance(key->label) + scaled(26);
        painter.setPen(colours().secondary);
        painter.drawText(QRectF(left + scaled(14), 0, width(), scaled(18)), Qt::AlignVCenter, key->label);
        const QRectF swatch(std::round(left) + 0.5, scaled(5) - 0.5, scaled(9), scaled(9));
        if (key->mark) {
            paintMark(painter, swatch.center(), scaled(4), *key->mark);
        } else {
            painter.setPen(key->pen);
            painter.setBrush(key->brush);
            key->isRound ? painter.drawEllipse(swatch.adjusted(1, 1, -1, -1)) : painter.drawRect(swatch);
        }
    }
    painter.setBrush(Qt::NoBrush);
    return left;
}

void ChartView::paintAll(QPainter& painter)
{
    painter.setFont(labelFont());
    painter.setPen(colours().secondary);
    if (m_isEmpty) {
        painter.drawText(rect().adjusted(scaled(24), 0, -scaled(24), 0), Qt::AlignCenter | Qt::TextWordWrap, m_caption);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxes(painter);
    const double legend = paintLegend(painter);
    painter.setPen(colours().secondary);
    drawLabel(painter, {QPointF(scaled(space::padding), 0), QPointF(legend - scaled(4), scaled(18))}, Qt::AlignVCenter,
              m_caption);
    paintOverlay(painter);
}

void ChartView::askAndSave()
{
    const QString path =
        askWhereToSave(this, tr("Save Chart (end the name in .png or .svg)"), objectName() + qs(".png"));
    if (!path.isEmpty()) saveOrSay(this, path, picture(path.endsWith(u".svg", Qt::CaseInsensitive)));
}

std::string ChartView::picture(bool isSvg)
{
    QBuffer bytes;
    const auto paintOn = [&](QPaintDevice& device) {
        QPainter painter(&device);
        QGraphicsView::render(&painter, QRectF(rect()), rect());
    };
    if (isSvg) {
        QSvgGenerator drawing;
        drawing.setOutputDevice(&bytes);
        drawing.setSize(size());
        drawing.setViewBox(rect());
        drawing.setTitle(accessibleName());
        paintOn(drawing);
    } else {
        QImage image(2 * size(), QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paintOn(image);
        image.save(&bytes, "PNG");
    }
    return bytes.data().toStdString();
}

} // namespace muster
