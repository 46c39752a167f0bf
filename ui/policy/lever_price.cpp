#include "policy/lever_price.h"

#include "present/answer/phrases.h"
#include "widgets/parts.h"
#include "widgets/tokens.h"

#include <QRegularExpression>

namespace muster {

bool conflicts(const Workspace& workspace, const Lever& lever)
{
    const auto& shortfall = workspace.planner().insights().shortfall;
    return shortfall && isToBlame(lever, *shortfall, *workspace.plan());
}

LeverPrice::LeverPrice(const Workspace& workspace, std::optional<Lever> lever)
    : m_workspace(workspace), m_lever(std::move(lever))
{
    named(this, "price", tr("What it adds to the total"));
    setTextFormat(Qt::PlainText);
    setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setFixedHeight(scaled(space::compactRow));
    // Its room is kept before there is a price, so that the words beside it do not wrap anew when one arrives.
    setMinimumWidth(scaled(60));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QFont medium = fontOf(Type::Caption);
    medium.setWeight(QFont::Medium);
    setFont(medium);
    setToolTip(tr("What the fleet would save without it, among the offers that are loaded"));
    connect(&workspace.planner(), &Planner::insightsChanged, this, &LeverPrice::follow);
    // A price stays until the next is known, unless there will be none.
    connect(&workspace.planner(), &Planner::stateChanged, this, [this] {
        if (!m_workspace.planner().error().isEmpty()) follow();
    });
}

void LeverPrice::setInForce(bool isInForce)
{
    m_isInForce = isInForce;
    follow();
}

const RulePrice* LeverPrice::price() const
{
    const Insights& insights = m_workspace.planner().insights();
    if (!m_lever) return &insights.safeguardsPrice;
    const auto found = std::ranges::find(insights.prices, *m_lever, &RulePrice::lever);
    return found == insights.prices.end() ? nullptr : &*found;
}

void LeverPrice::say(QString words, QPalette::ColorRole role)
{
    static const QRegularExpression cents(qs("(?<=\\d{3})\\.\\d+"));
    if (fontMetrics().horizontalAdvance(words) > minimumWidth()) words.remove(cents);
    setText(words);
    setForegroundRole(role);
}

void LeverPrice::follow()
{
    const RulePrice* price = this->price();
    if (!m_isInForce) return say(tr("Off"), QPalette::PlaceholderText);
    if (m_lever && conflicts(m_workspace, *m_lever)) return say(tr("Conflicts"), QPalette::BrightText);
    if (!price || !(isKnown(price->saving) || isKnown(price->extraUnits))) return say({}, QPalette::WindowText);
    const QString about = price->isProven ? QString() : qs("\u2248 ");
    RulePrice taxed = *price;
    taxed.saving = m_workspace.plan()->snapshot().accounts.withTax(price->saving);
    const QString amount = qs(priceText(taxed, *m_workspace.plan()));
    if (price->extraUnits == unlimited) return say(tr("Only limit"), QPalette::WindowText);
    if (price->extraUnits > leastRealAmount) return say(about + u'\u2212' + amount, QPalette::WindowText);
    if (nanoDollars(price->saving) < 0) return say(about + u'\u2212' + amount.mid(1), QPalette::WindowText);
    if (!isKnown(price->saving) || price->saving < halfNanoDollar)
        return say(about + tr("Free"), QPalette::PlaceholderText);
    say(about + (amount.startsWith(u'<') ? amount : u'+' + amount), QPalette::WindowText);
}

} // namespace muster
