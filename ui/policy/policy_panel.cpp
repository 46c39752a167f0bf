#include "policy/policy_panel.h"

#include "policy/constraints_panel.h"
#include "policy/cost_panel.h"
#include "policy/job_panel.h"
#include "policy/rules_panel.h"
#include "widgets/displays.h"

#include <QAction>
#include <QScrollArea>
#include <QScrollBar>

#include <algorithm>

namespace muster {
namespace {

/// Cards come and go, so Tab follows the layout rather than the order in which widgets were made.
class PolicyPanel : public QScrollArea {
public:
    explicit PolicyPanel(QList<Section*> sections) : m_sections(std::move(sections))
    {
        auto* content = new QWidget;
        QVBoxLayout* layout = column(content);
        layout->setSpacing(0);
        for (Section* section : std::as_const(m_sections)) {
            if (section != m_sections.front()) layout->addWidget(divider());
            layout->addWidget(section);
        }
        layout->addStretch();
        setWidget(content);
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setMinimumWidth(scaled(296));
        setFocusPolicy(Qt::NoFocus);
        // The scroll bar takes its room from the margin, so nothing moves when it appears.
        connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, [this](int, int most) {
            for (const Section* section : std::as_const(m_sections)) {
                QMargins margins = section->layout()->contentsMargins();
                margins.setRight(margins.left() - (most > 0 ? verticalScrollBar()->sizeHint().width() : 0));
                section->layout()->setContentsMargins(margins);
            }
        });
        for (const int step : {-1, 1})
            addAction(QString(), Qt::CTRL | (step > 0 ? Qt::Key_Down : Qt::Key_Up), this, [this, step] {
                goToSection(step);
            })->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    }

protected:
    /// From Next Pane.
    void focusInEvent(QFocusEvent*) override { enter(*m_sections.front()); }

    bool focusNextPrevChild(bool isForward) override
    {
        QList<QWidget*> stops;
        collect(widget()->layout(), stops);
        const qsizetype next = stops.indexOf(focusWidget()) + (isForward ? 1 : -1);
        if (!stops.contains(focusWidget()) || next < 0 || next == stops.size()) return leave(isForward);
        stops[next]->setFocus(isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
        ensureWidgetVisible(stops[next]);
        return true;
    }

private:
    static bool takesTab(const QWidget& widget)
    {
        return widget.isVisible() && widget.isEnabled() && (widget.focusPolicy() & Qt::TabFocus) != 0 &&
               !widget.focusProxy();
    }

    static void collect(QLayout* layout, QList<QWidget*>& stops)
    {
        for (int index = 0; layout && index < layout->count(); ++index) {
            QWidget* child = layout->itemAt(index)->widget();
            if (child && takesTab(*child))
                stops << child;
            else
                collect(child ? child->layout() : layout->itemAt(index)->layout(), stops);
        }
    }

    /// At its first control, or its heading where it has none on show.
    void enter(Section& section)
    {
        QList<QWidget*> stops;
        collect(section.content().layout(), stops);
        stops.value(0, &section.title())->setFocus(Qt::TabFocusReason);
        ensureWidgetVisible(focusWidget());
    }

    void goToSection(int step)
    {
        const auto present =
            std::ranges::find_if(m_sections, [&](const QWidget* each) { return each->isAncestorOf(focusWidget()); });
        window()->setAttribute(Qt::WA_KeyboardFocusChange);
        enter(*m_sections[(present - m_sections.begin() + step + m_sections.size()) % m_sections.size()]);
    }

    bool leave(bool isForward)
    {
        const auto step = [&](QWidget* from) {
            return isForward ? from->nextInFocusChain() : from->previousInFocusChain();
        };
        for (QWidget* other = step(this); other != this; other = step(other)) {
            if (isAncestorOf(other) || !takesTab(*other)) continue;
            other->setFocus(Qt::TabFocusReason);
            return true;
        }
        return false;
    }

    QList<Section*> m_sections;
};

} // namespace

QWidget* policyPanel(Workspace& workspace, const PolicyLinks& links)
{
    return named(
        new PolicyPanel({jobSection(workspace, links.editJobs), constraintsSection(workspace), rulesSection(workspace),
                         costSection(workspace, links.showAccounts), tailSection(workspace)}),
        "policy", QObject::tr("Policy"));
}

} // namespace muster
