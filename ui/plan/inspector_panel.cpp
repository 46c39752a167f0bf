#include "offers/offer_actions.h"
#include "plan/fact_list.h"
#include "plan/panels.h"
#include "plan/replica_panel.h"
#include "present/answer/verdict.h"
#include "present/words/display_text.h"
#include "state/document/prepared_edit.h"
#include "state/models/shown_text.h"
#include "widgets/controls.h"
#include "widgets/displays.h"

#include <QPainter>
#include <QScrollArea>

namespace muster {
namespace {

class StatusMark : public QWidget {
public:
    StatusMark() { setFixedSize(scaled(12), scaled(12)); }

    void setStatus(OfferStatus status)
    {
        m_status = status;
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        paintMark(painter, QRectF(rect()).center(), scaled(4), m_status);
    }

private:
    OfferStatus m_status = OfferStatus::Eligible;
};

class Inspector : public QWidget {
public:
    Inspector(Workspace& workspace, OfferView& view)
        : m_workspace(workspace), m_view(view), m_title(new ShortLabel), m_mark(new StatusMark), m_status(caption({})),
          m_origin(new Note), m_why(new Box),
          m_key(new FactList("key-facts", tr("Chief figures"), FactList::Form::Tiles)),
          m_replica(new ReplicaPanel(workspace)),
          m_bill(new FactList("bill", tr("Bill for one machine"), FactList::Form::Lines)),
          m_specification(new FactList("specification", tr("Whole specification"), FactList::Form::Lines)),
          m_pin(withIcon(pushButton("pin", tr("Pin to fleet"), this, [this] { m_actions.front().run(); }), Icon::Pin)),
          m_ban(withIcon(pushButton("ban", tr("Ban"), this, [] {}), Icon::Ban))
    {
        m_title->setFont(fontOf(Type::Title));
        m_status->setForegroundRole(QPalette::WindowText);
        m_origin->setFont(fontOf(Type::Caption));
        m_origin->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_pin->setToolTip(tr("Adds a rule that the fleet must have this offer"));
        m_ban->setMenu(new QMenu(this));
        QToolButton* close = iconButton("close-inspector", Icon::Close, tr("Close the inspector"));
        close->setFixedHeight(scaled(space::smallControl));
        connect(close, &QToolButton::clicked, this, [&view] { view.setCurrent({}); });
        QHBoxLayout* header = row({m_title, m_mark, m_status, close});
        header->setContentsMargins(scaled(space::padding), scaled(space::gap), scaled(space::gap), 0);
        QHBoxLayout* footer = row({m_pin, m_ban});
        footer->setContentsMargins(scaled(space::padding), scaled(space::gap), scaled(space::padding), scaled(10));
        footer->setSpacing(scaled(space::gap));
        QVBoxLayout* reasons = column(m_why);
        reasons->setContentsMargins(scaled(space::wide), scaled(space::gap), scaled(space::wide), scaled(space::gap));

        auto* body = new QWidget;
        QVBoxLayout* inner = column(body);
        inner->setContentsMargins(scaled(space::padding), 0, scaled(space::padding), 0);
        inner->setSpacing(scaled(space::gap));
        for (QWidget* widget :
             std::initializer_list<QWidget*>{m_origin, m_why, m_key, m_replica, divider(), m_bill, divider(),
                                             heading(tr("Whole specification")), m_specification})
            inner->addWidget(widget);
        inner->addStretch();
        m_body = scrolling(body, tr("The current offer"));
        QVBoxLayout* layout = column(this);
        layout->setSpacing(0);
        layout->addLayout(header);
        layout->addWidget(m_body, 1);
        layout->addLayout(footer);
        setFocusProxy(m_body);
        for (const auto changed : {&OfferView::shownChanged, &OfferView::currentChanged})
            connect(&view, changed, this, &Inspector::follow);
    }

private:
    void follow()
    {
        const PlanPtr plan = m_view.shown()->plan;
        const std::optional<Row> current = m_view.current();
        if (plan == m_plan && current == m_row) return;
        m_work.stop();
        if (current != m_row) m_body->ensureVisible(0, 0);
        std::tie(m_plan, m_row) = std::pair(plan, current);
        if (!current) return;
        showOffer(*plan, *current);
        showVerdict({verdictTitle(*plan, *current), {{"Working it out\u2026"}}});
        const bool isFinal = m_workspace.planner().isSettled() && plan == m_workspace.plan();
        if (!isFinal && plan->statusOf(*current) == OfferStatus::Eligible) return;
        m_work.run([plan, row = *current](const std::stop_token& stop) { return verdictOn(*plan, row, stop); },
                   [this](const Verdict& verdict) { showVerdict(verdict); },
                   [this](const QString& error) {
                       showVerdict({"No reason was found", {{error.toStdString()}}});
                   });
    }

    void showOffer(const Plan& plan, Row row)
    {
        const ShownPhrase hardware = qs(countedHardwareOf(plan, row));
        m_title->say(hardware.aside.isEmpty() ? hardware.text : hardware.text + qs(", ") + hardware.aside);
        m_mark->setStatus(plan.statusOf(row));
        m_status->setText(qs(displayText(plan, field::Status, row)));
        QStringList origin{qs(originOf(plan, row)), qs(nameOf(plan, row))};
        if (origin.back() == hardware.text || plan.snapshot().owned.contains(row)) origin.removeLast();
        origin.removeAll(QString());
        m_origin->say(origin.join(qs(" \u00b7 ")));
        m_key->setFacts(keyFacts(plan, row));
        m_replica->setOffer(m_plan, row);
        m_bill->setFacts(billFacts(plan, row));
        m_specification->setFacts(specificationOf(plan, row));
        m_actions = offerActions(m_workspace, m_plan, row);
        const bool canPin = plan.statusOf(row) != OfferStatus::Rejected;
        m_pin->setEnabled(canPin);
        m_ban->menu()->clear();
        for (const OfferAction& action : std::span(m_actions).subspan(canPin ? 1 : 0))
            m_ban->menu()->addAction(qs(action.title), this, action.run)->setObjectName(qs(action.title));
    }

    void showVerdict(const Verdict& verdict)
    {
        QLayout& layout = *m_why->layout();
        if (m_why->isAncestorOf(focusWidget())) m_body->setFocus();
        clearLayout(layout);
        layout.addWidget(heading(qs(verdict.title)));
        for (const Verdict::Point& point : verdict.points) {
            layout.addWidget(
                new Note(point.isAside ? QPalette::PlaceholderText : QPalette::WindowText, qs(point.text)));
            if (!point.remedy) continue;
            const QString title = qs(point.remedy->title);
            QPushButton* button = pushButton("way-in", title, this,
                                             preparedEdit(m_workspace, title, m_plan->policy(), point.remedy->policy));
            withLook(button, Look::Small)->setAccessibleDescription(qs(point.text));
            static_cast<QVBoxLayout&>(layout).addWidget(button, 0, Qt::AlignLeft);
        }
    }

    Workspace& m_workspace;
    OfferView& m_view;
    ShortLabel* m_title;
    StatusMark* m_mark;
    QLabel* m_status;
    Note* m_origin;
    Box* m_why;
    FactList* m_key;
    ReplicaPanel* m_replica;
    FactList* m_bill;
    FactList* m_specification;
    QPushButton* m_pin;
    QPushButton* m_ban;
    QScrollArea* m_body = nullptr;
    PlanPtr m_plan;
    std::optional<Row> m_row;
    std::vector<OfferAction> m_actions;
    Background m_work;
};

} // namespace

QWidget* inspectorPanel(Workspace& workspace, OfferView& view)
{
    return named(new Inspector(workspace, view), "why", QObject::tr("Inspector"));
}

} // namespace muster
