#include "engine/policy/job_fields.h"
#include "plan/advice_notes.h"
#include "plan/fact_list.h"
#include "plan/panels.h"
#include "plan/replica_panel.h"
#include "present/answer/model_text.h"
#include "present/answer/time_text.h"
#include "widgets/displays.h"

#include <QPainter>
#include <QScrollArea>

namespace muster {
namespace {

/// A cluster at a glance: its first few nodes, each with a square for each GPU.
class NodePicture : public QWidget {
public:
    NodePicture() { setFixedHeight(scaled(60)); }

    void setNodes(double nodes, double gpus)
    {
        m_nodes = static_cast<int>(std::min(nodes, 1e9));
        m_gpus = static_cast<int>(std::clamp(std::ceil(gpus), 0.0, 8.0));
        setVisible(m_nodes > 0 && gpus > 0 && gpus <= 8);
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        constexpr int across = 4;
        const int gap = scaled(space::gap);
        const int length = (width() + gap) / across - gap;
        QPainter painter(this);
        painter.setFont(fontOf(Type::Caption));
        painter.setPen(colours().secondary);
        for (int node = 0; node < std::min(m_nodes, across); ++node) {
            const QRect box(node * (length + gap), 0, length, scaled(52));
            paintRounded(painter, box, colours().surface, colours().divider);
            if (node == across - 1 && m_nodes > across) {
                painter.drawText(box, Qt::AlignCenter, tr("%1\nmore").arg(m_nodes - node));
                continue;
            }
            painter.drawText(box.adjusted(0, scaled(4), 0, 0), Qt::AlignHCenter, tr("Node %1").arg(node + 1));
            const int step = scaled(10);
            const QPoint corner(box.center().x() + 2 - step * std::min(m_gpus, across) / 2, scaled(25));
            for (int gpu = 0; gpu < m_gpus; ++gpu)
                paintRounded(painter,
                             QRect(corner + step * QPoint(gpu % across, gpu / across), QSize(scaled(8), scaled(8))),
                             colours().of(OfferStatus::Picked), Qt::transparent, space::barRadius);
        }
    }

private:
    int m_nodes = 0;
    int m_gpus = 0;
};

class AboutFleet : public QWidget {
public:
    explicit AboutFleet(Workspace& workspace)
        : m_planner(workspace.planner()), m_picture(new NodePicture), m_nodeHeading(heading(tr("Each node"))),
          m_node(new FactList("node-facts", tr("Each node"), FactList::Form::Lines)),
          m_heading(heading(tr("About this fleet"))),
          m_facts(new FactList("fleet-facts", tr("About this fleet"), FactList::Form::Lines)),
          m_replica(new ReplicaPanel(workspace))
    {
        auto* hint = new Note(QPalette::PlaceholderText,
                              tr("Choose any offer to see its bill, and why it was or was not picked."));
        hint->setFont(fontOf(Type::Caption));
        QVBoxLayout* layout = column(this);
        layout->setContentsMargins(scaled(space::padding), scaled(space::wide), scaled(space::padding),
                                   scaled(space::wide));
        layout->setSpacing(scaled(6));
        for (QWidget* widget :
             std::initializer_list<QWidget*>{commitmentAdvice(workspace), launchAdvice(workspace), m_picture,
                                             m_nodeHeading, m_node, m_heading, m_facts, m_replica, hint})
            layout->addWidget(widget);
        layout->addStretch();
        for (const auto changed : {&Planner::planChanged, &Planner::insightsChanged})
            connect(&m_planner, changed, this, &AboutFleet::follow);
        follow();
    }

private:
    void follow()
    {
        const Plan& plan = *m_planner.current();
        const bool hasLikeNodes = plan.hasFleet() && plan.policy().kind() == JobKind::Cluster && plan.picks.size() == 1;
        m_picture->setNodes(hasLikeNodes ? plan.picks.front().count : 0,
                            hasLikeNodes ? knownOr(plan.table.number(field::Gpus, plan.picks.front().row), 0) : 0);
        m_nodeHeading->setVisible(hasLikeNodes);
        m_node->setFacts(hasLikeNodes ? nodeFacts(plan, plan.picks.front().row) : Facts());
        const Insights& insights = m_planner.insights();
        Facts facts;
        if (plan.hasFleet())
            for (const Facts& part : {timeFacts(plan, insights.bill), modelFacts(plan, insights.bill),
                                      fleetFacts(plan, insights.listedPriceCost)})
                facts.insert(facts.end(), part.begin(), part.end());
        m_heading->setContentsMargins(0, hasLikeNodes ? scaled(space::gap) : 0, 0, 0);
        m_heading->setVisible(!facts.empty());
        m_facts->setFacts(facts);
        m_replica->setOffer(m_planner.current(), mainPickOf(plan));
    }

    const Planner& m_planner;
    NodePicture* m_picture;
    QLabel* m_nodeHeading;
    FactList* m_node;
    QLabel* m_heading;
    FactList* m_facts;
    ReplicaPanel* m_replica;
};

} // namespace

QWidget* aboutFleetPanel(Workspace& workspace)
{
    return scrolling(new AboutFleet(workspace), QObject::tr("About this fleet"));
}

} // namespace muster
