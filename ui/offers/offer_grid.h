#pragma once

#include "offers/offer_columns.h"

#include <QTableView>
#include <QTimer>

namespace muster {

/// The table of offers. Its selection follows the offers, not their places, through every change.
class OfferGrid : public QTableView {
public:
    OfferGrid(Workspace& workspace, OfferView& view);

    /// With a heading row, tab-separated, as a spreadsheet takes it.
    void copySelection();
    OfferColumns& columns() { return m_columns; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int across, int down) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight, const QList<int>& roles) override;

private:
    void followView();
    void followCurrent();
    std::vector<Row> selectedOffers() const;
    void select(const std::vector<Row>& offers);

    Workspace& m_workspace;
    OfferView& m_view;
    OfferModel* m_model;
    OfferColumns m_columns;
    QTimer m_refit;
    bool m_isFollowing = false;
    Background m_copying;
};

} // namespace muster
