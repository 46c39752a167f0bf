#include "charts/row_chart.h"

#include "state/document/translated.h"
#include "widgets/icons.h"
#include "widgets/parts.h"
#include "widgets/tokens.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QFontMetrics>
#include <QHelpEvent>
#include <QScrollBar>
#include <QToolTip>

namespace muster {

RowChart::RowChart(std::string_view name, const QString& spokenName, OfferView& view, int rowHeight)
    : ChartView(name, spokenName), m_view(view), m_rowHeight(scaled(rowHeight)),
      m_scroller(named(new QScrollBar(Qt::Vertical), std::string(name) + "-scroll", tr("Rows on show")))
{
    m_scroller->setFocusPolicy(Qt::TabFocus);
    m_scroller->hide();
    connect(m_scroller, &QScrollBar::valueChanged, this, [this] { redraw(); });
    connect(&view, &OfferView::currentChanged, this, [this] { redraw(); });
}

ChartPage RowChart::page()
{
    auto* whole = new QWidget;
    whole->setLayout(row({this, m_scroller}));
    whole->layout()->setSpacing(0);
    return {whole};
}

void RowChart::setRows(const PlanPtr& plan, std::vector<Label> labels, int figureWidth)
{
    m_plan = plan;
    m_labels = std::move(labels);
    const QFontMetrics metrics(labelFont());
    int widest = 0;
    for (const Label& label : std::span(m_labels).first(std::min<std::size_t>(m_labels.size(), 100)))
        widest = std::max(widest, metrics.horizontalAdvance(label.text) + (label.mark ? scaled(14) : 0));
    setExtraMargins({std::min(widest, width() * 2 / 5) + scaled(14), 0, figureWidth, 0});

    m_scroller->setRange(0, std::max(0, static_cast<int>(m_labels.size()) - roomInRows()));
    m_scroller->setPageStep(roomInRows());
    m_scroller->setVisible(m_scroller->maximum() > 0);
}

int RowChart::rowHeight() const
{
    const int share = static_cast<int>(plot().height()) / std::max(1, static_cast<int>(m_labels.size()));
    return std::clamp(share, m_rowHeight, 5 * m_rowHeight / 2);
}

int RowChart::roomInRows() const { return std::max(1, static_cast<int>(plot().height()) / m_rowHeight); }

std::pair<std::size_t, std::size_t> RowChart::rowsInSight() const
{
    const auto first = static_cast<std::size_t>(m_scroller->value());
    return {std::min(first, m_labels.size()),
            std::min(first + static_cast<std::size_t>(roomInRows()), m_labels.size())};
}

std::optional<std::size_t> RowChart::rowAt(double y) const
{
    if (y < plot().top()) return std::nullopt;
    const std::size_t index = rowsInSight().first + static_cast<std::size_t>((y - plot().top()) / rowHeight());
    return index < rowsInSight().second ? std::optional(index) : std::nullopt;
}

void RowChart::paintOverlay(QPainter& painter)
{
    const auto [first, end] = rowsInSight();
    for (std::size_t index = first; index < end; ++index) {
        const Label& label = m_labels[index];
        const QRectF box(plot().left(), plot().top() + static_cast<double>(index - first) * rowHeight(), plot().width(),
                         rowHeight());
        if (label.offer && isUpToDate() && label.offer == m_view.current())
            painter.fillRect(QRectF(0, box.top(), width(), box.height()), colours().selection);

        double left = scaled(space::padding);
        if (label.mark) {
            paintMark(painter, {left + scaled(4), box.center().y()}, scaled(3), *label.mark);
            left += scaled(14);
        }
        painter.setPen(colours().text);
        drawLabel(painter, {QPointF(left, box.top()), QPointF(box.left() - scaled(4), box.bottom())}, Qt::AlignVCenter,
                  label.text);
        paintRow(painter, index, box);
    }
}

bool RowChart::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) return ChartView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<std::size_t> index = rowAt(help->y());
    QToolTip::showText(help->globalPos(), index ? toolTipOf(describe(*index, valueAt(help->x()))) : toolTip(), this);
    return true;
}

void RowChart::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier))
        ChartView::wheelEvent(event);
    else
        QCoreApplication::sendEvent(m_scroller, event);
}

void RowChart::mousePressEvent(QMouseEvent* event)
{
    const std::optional<std::size_t> index = rowAt(event->position().y());
    if (event->button() == Qt::LeftButton && index && m_labels[*index].offer && isUpToDate())
        m_view.setCurrent(m_labels[*index].offer);
}

} // namespace muster
