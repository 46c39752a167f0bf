#include "policy/policy_panel.h"

#include "policy/constraints_panel.h"
#include "policy/rates_panel.h"
#include "policy/rules_panel.h"
#include "policy/settings_form.h"
#include "widgets/parts.h"
#include "widgets/section.h"
#include "widgets/theme.h"

#include <QAction>
#include <QScrollArea>

namespace muster {
namespace {

QWidget* stacked(std::initializer_list<QWidget*> widgets)
{
    auto* stack = new QWidget;
    QVBoxLayout* layout = column(stack);
    for (QWidget* widget : widgets) layout->addWidget(widget);
    return stack;
}

/// Cards come and go, so Tab follows the layout rather than the order in which widgets were made.
class PolicyPanel : public QScrollArea {
public:
    PolicyPanel()
    {
        for (const int step : {-1, 1})
            addAction(QString(), Qt::CTRL | (step > 0 ? Qt::Key_Down : Qt::Key_Up), this, [this, step] {
                goToSection(step);
            })->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    }

protected:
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

    /// To its first control, or its heading where it is folded.
    void goToSection(int step)
    {
        const QList<QWidget*> sections = widget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        const auto present =
            std::ranges::find_if(sections, [&](const QWidget* each) { return each->isAncestorOf(focusWidget()); });
        QList<QWidget*> stops;
        collect(sections[(present - sections.begin() + step + sections.size()) % sections.size()]->layout(), stops);
        stops.value(1, stops.front())->setFocus(Qt::TabFocusReason);
        ensureWidgetVisible(focusWidget());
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
};

} // namespace

QWidget* policyPanel(Workspace& workspace)
{
    const auto withMore = [&](const std::string& name, int columns, const QString& more) {
        return stacked({settingsForm(workspace, name, columns),
                        section(name + "-more", more, settingsForm(workspace, name, 1, Tier::Advanced), false, true)});
    };
    QWidget* fleet = withMore("fleet", 2, QObject::tr("Goal, method and running instances"));
    QWidget* cost = withMore("cost", 1, QObject::tr("Bids, power and assumed prices"));
    QWidget* tail = stacked({shareSlider(workspace, "tail.drop"), settingsForm(workspace, "tail")});

    auto* content = new QWidget;
    QVBoxLayout* layout = column(content, 4);
    layout->addWidget(section("fleet", QObject::tr("Fleet"), fleet));
    layout->addWidget(
        section("work", QObject::tr("Work, in place of a need"),
                stacked({withMore("work", 1, QObject::tr("Steps, data and packing")), ratesPanel(workspace)}), false));
    layout->addWidget(section("constraints", QObject::tr("Constraints"), constraintsPanel(workspace)));
    layout->addWidget(section("rules", QObject::tr("Rules"), rulesPanel(workspace)));
    layout->addWidget(section("cost", QObject::tr("Cost model, per instance"), cost));
    layout->addWidget(section("risk", QObject::tr("Restarts"), settingsForm(workspace, "risk"), false));
    layout->addWidget(section("tail", QObject::tr("Cheap tail"), tail));
    layout->addStretch();

    auto* panel = named(new PolicyPanel, "policy", QObject::tr("Policy"));
    panel->setWidget(content);
    panel->setWidgetResizable(true);
    panel->setFrameShape(QFrame::NoFrame);
    panel->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panel->setMinimumWidth(scaled(270));
    panel->setFocusProxy(content->findChild<QWidget*>(qs("fleet.need")));
    return panel;
}

} // namespace muster
