#include "machines/sheet_table.h"

#include "state/document/part_text.h"
#include "widgets/displays.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace muster {
namespace {

/// Draws a verdict's mark, and lights the whole of the rows that have a selected cell.
class RowDelegate : public QStyledItemDelegate {
public:
    RowDelegate(const QTableView& cells, QObject* parent) : QStyledItemDelegate(parent), m_cells(cells) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.model() != m_cells.model() && m_cells.selectionModel()->rowIntersectsSelection(index.row()))
            option->state |= QStyle::State_Selected;
        if (index.model() == m_cells.model() && index.column() == 0) option->font = fontOf(Type::Medium);
        if (option->text == u"\u2013")
            for (const QPalette::ColorRole role : {QPalette::Text, QPalette::HighlightedText})
                option->palette.setColor(role, colours().secondary);
        if (const QVariant mark = index.data(MarkRole); mark.isValid()) {
            const auto status = static_cast<OfferStatus>(mark.toInt());
            option->features |= QStyleOptionViewItem::HasDecoration;
            option->icon = markIcon(status);
            option->decorationSize = {scaled(space::icon), scaled(space::icon)};
            if (status == OfferStatus::Picked) option->font = fontOf(Type::Strong);
        }
    }

private:
    const QTableView& m_cells;
};

/// The last line of a view, which stays in sight.
class TotalsRow : public QWidget {
public:
    explicit TotalsRow(QTableView& view) : m_view(view)
    {
        named(this, view.objectName().toStdString() + "-totals", tr("Totals"));
        setFixedHeight(scaled(32));
        const auto follow = [this] {
            QStringList spoken;
            for (int column = 0; column < m_view.model()->columnCount(); ++column)
                if (const QString total = about(column, TotalRole).toString(); !total.isEmpty())
                    spoken << about(column, Qt::DisplayRole).toString() + qs(": ") + total;
            setAccessibleDescription(spoken.join(u'\n'));
            update();
        };
        connect(view.model(), &QAbstractItemModel::headerDataChanged, this, follow);
        connect(view.model(), &QAbstractItemModel::modelReset, this, follow);
        connect(view.horizontalHeader(), &QHeaderView::sectionResized, this, qOverload<>(&QWidget::update));
        connect(view.horizontalScrollBar(), &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), colours().header);
        painter.fillRect(0, 0, width(), 1, colours().divider);
        painter.setFont(fontOf(Type::Strong));
        painter.setPen(colours().text);
        const int margin = m_view.style()->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, &m_view) + 1;
        for (int column = 0; column < m_view.model()->columnCount(); ++column) {
            const QRect box(m_view.columnViewportPosition(column) + margin, 0, m_view.columnWidth(column) - 2 * margin,
                            height());
            if (!m_view.isColumnHidden(column))
                painter.drawText(
                    box, about(column, Qt::TextAlignmentRole).toInt(),
                    painter.fontMetrics().elidedText(about(column, TotalRole).toString(), Qt::ElideRight, box.width()));
        }
    }

private:
    QVariant about(int column, int role) const { return m_view.model()->headerData(column, Qt::Horizontal, role); }

    QTableView& m_view;
};

/// Each as wide as its cells, its heading and its total. Gives the width of all.
int fitToContents(QTableView& view, int columns)
{
    int whole = 0;
    for (int column = 0; column < columns; ++column) {
        if (view.isColumnHidden(column)) continue;
        view.resizeColumnToContents(column);
        const QString total = view.model()->headerData(column, Qt::Horizontal, TotalRole).toString();
        const int wanted = std::max(view.columnWidth(column),
                                    QFontMetrics(fontOf(Type::Strong)).horizontalAdvance(total) + scaled(24));
        view.setColumnWidth(column, std::clamp(wanted, scaled(56), scaled(280)));
        whole += view.columnWidth(column);
    }
    return whole;
}

} // namespace

SheetTable::SheetTable(SheetModel& model)
    : m_model(model), m_verdicts(new VerdictModel(this)),
      m_cells(tableView(std::string(model.kind().name) + "-table", tr("Table of %1").arg(titleOf(model.kind().part)))),
      m_side(tableView(std::string(model.kind().name) + "-verdicts", tr("What the plan does with each row")))
{
    m_verdicts->show(Verdicts::headings(model.kind().part, model.currency()), model.rowCount());
    m_cells->setModel(&model);
    m_side->setModel(m_verdicts);
    // Names differ most at their ends.
    m_cells->setTextElideMode(Qt::ElideMiddle);
    m_side->setSelectionMode(QAbstractItemView::NoSelection);
    m_side->horizontalHeader()->setStretchLastSection(true);
    m_cells->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (QTableView* view : {m_cells, m_side}) {
        view->setItemDelegate(new RowDelegate(*m_cells, view));
        view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }
    // Outside its view, so that both views show the same rows.
    auto* across = named(new QScrollBar(Qt::Horizontal), "across", tr("More columns"));
    across->hide();
    connect(m_cells->horizontalScrollBar(), &QScrollBar::rangeChanged, across, [this, across](int least, int most) {
        across->setRange(least, most);
        across->setPageStep(m_cells->viewport()->width());
        across->setSingleStep(scaled(24));
        across->setVisible(most > least);
    });
    connect(m_cells->horizontalScrollBar(), &QScrollBar::valueChanged, across, &QScrollBar::setValue);
    connect(across, &QScrollBar::valueChanged, m_cells->horizontalScrollBar(), &QScrollBar::setValue);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_cells, 0, 0);
    grid->addWidget(divider(Qt::Vertical), 0, 1, 2, 1);
    grid->addWidget(m_side, 0, 2);
    grid->addWidget(new TotalsRow(*m_cells), 1, 0);
    grid->addWidget(new TotalsRow(*m_side), 1, 2);
    grid->addWidget(across, 2, 0);
    grid->setColumnStretch(0, 1);
    setFocusProxy(m_cells);
    keepInStep();
}

void SheetTable::keepInStep()
{
    connect(m_cells->verticalScrollBar(), &QScrollBar::valueChanged, m_side->verticalScrollBar(),
            &QScrollBar::setValue);
    connect(m_side->verticalScrollBar(), &QScrollBar::valueChanged, m_cells->verticalScrollBar(),
            &QScrollBar::setValue);
    connect(m_side->verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this] { m_side->verticalScrollBar()->setValue(m_cells->verticalScrollBar()->value()); });
    connect(m_cells->selectionModel(), &QItemSelectionModel::selectionChanged, m_side->viewport(),
            qOverload<>(&QWidget::update));
    connect(m_side->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) {
                if (current.isValid() && current.row() != m_cells->currentIndex().row())
                    m_cells->selectRow(current.row());
            });
    connect(m_cells->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) { m_side->setCurrentIndex(m_verdicts->index(current.row(), 0)); });
    connect(&m_model, &SheetModel::modelReset, this, [this] {
        m_verdicts->setRowCount(m_model.rowCount());
        fitColumns();
    });
    connect(&m_model, &SheetModel::headerDataChanged, this, &SheetTable::fitColumns);
}

void SheetTable::setVerdicts(Verdicts verdicts)
{
    m_verdicts->show(std::move(verdicts), m_model.rowCount());
    fitColumns();
}

void SheetTable::resizeEvent(QResizeEvent*) { fitColumns(); }

void SheetTable::fitColumns()
{
    for (int column = 0; column < m_model.columnCount(); ++column)
        m_cells->setColumnHidden(column, m_model.saysNothing(column));
    const int cells = fitToContents(*m_cells, m_model.columnCount());
    const int fixed = fitToContents(*m_side, m_verdicts->columnCount() - 1);
    const int side = fixed + std::clamp(width() - 1 - cells - fixed, std::min(scaled(240), width() / 6), scaled(340));
    m_side->setFixedWidth(side);
    // The columns in sight share what is spare, so that none is cut at the edge.
    std::vector<int> inSight;
    int spare = width() - 1 - side;
    for (int column = 0; column < m_model.columnCount() && m_cells->columnWidth(column) <= spare; ++column) {
        spare -= m_cells->columnWidth(column);
        if (!m_cells->isColumnHidden(column)) inSight.push_back(column);
    }
    for (auto left = static_cast<int>(inSight.size()); const int column : inSight) {
        const int extra = spare / left--;
        m_cells->setColumnWidth(column, m_cells->columnWidth(column) + extra);
        spare -= extra;
    }
}

} // namespace muster
