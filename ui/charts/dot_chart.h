#pragma once

#include "charts/chart_view.h"
#include "state/offer_view.h"

namespace muster {

struct Dot {
    QPointF at;
    Row row;
    OfferStatus status;
};

/// Keeps one offer for each cell of a grid, the one of the best status, so that a million offers
/// draw as fast as ten thousand.
class DotGrid {
public:
    DotGrid(int columns, int rows) : m_columns(columns), m_rows(rows), m_cells(static_cast<std::size_t>(columns) * rows)
    {
    }

    /// `share` places the dot in the plot, from 0 to 1 each way.
    void add(QPointF share, const Dot& dot);
    /// Rejected ones first, so that picks are drawn on top.
    std::vector<Dot> dots() const;

private:
    int m_columns;
    int m_rows;
    std::vector<std::optional<Dot>> m_cells;
};

/// Offers as marks, drawn once into a picture. A click makes the nearest one current.
class DotChart : public ChartView {
protected:
    DotChart(std::string_view name, const QString& spokenName, OfferView& view);

    void setDots(const PlanPtr& plan, std::vector<Dot> dots);
    /// In the chart's values; empty where the offer is not on it.
    virtual std::optional<QPointF> placeOf(const Plan& plan, Row row) const = 0;
    OfferView& view() const { return m_view; }

    void paintOverlay(QPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QPointF pixelOf(QPointF values) const { return {xOf(values.x()), yOf(values.y())}; }
    bool isUpToDate() const
    {
        return m_plan && m_plan->table.snapshotPtr() == m_view.shown()->plan->table.snapshotPtr();
    }
    void drawPicture();

    OfferView& m_view;
    PlanPtr m_plan;
    std::vector<Dot> m_dots;
    QPixmap m_picture;
    QRectF m_picturedPlot;
};

} // namespace muster
