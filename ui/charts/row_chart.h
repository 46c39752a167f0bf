#pragma once

#include "charts/chart_view.h"
#include "charts/plan_charts.h"

#include <QMouseEvent>
#include <QPainter>
#include <QWheelEvent>

class QScrollBar;

namespace muster {

/// A chart of labelled rows, which scroll and so keep their height however many there are. A row can stand for an
/// offer, and a click then makes that the current one.
class RowChart : public ChartView {
public:
    /// The chart beside its scroll bar.
    ChartPage page();

protected:
    struct Label {
        QString text;
        std::optional<Row> offer;
        std::optional<OfferStatus> mark;
    };

    RowChart(std::string_view name, const QString& spokenName, OfferView& view, int rowHeight);

    /// Call it once the titles and the axis are set. `figureWidth` stays free to the right of the plot.
    void setRows(const PlanPtr& plan, std::vector<Label> labels, int figureWidth);
    /// The box is the row's part of the plot.
    virtual void paintRow(QPainter& painter, std::size_t index, const QRectF& box) = 0;
    /// For the tooltip, where the pointer is at this value of the axis.
    virtual QString describe(std::size_t index, double value) const = 0;
    /// The first row in sight, and the one after the last.
    std::pair<std::size_t, std::size_t> rowsInSight() const;
    OfferView& view() const { return m_view; }

    void paintOverlay(QPainter& painter) override;
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// A few rows spread out, to fill the chart.
    int rowHeight() const;
    int roomInRows() const;
    std::optional<std::size_t> rowAt(double y) const;
    bool isUpToDate() const { return m_plan && m_plan->snapshotPtr() == m_view.shown()->plan->snapshotPtr(); }

    OfferView& m_view;
    int m_rowHeight;
    QScrollBar* m_scroller;
    PlanPtr m_plan;
    std::vector<Label> m_labels;
};

} // namespace muster
