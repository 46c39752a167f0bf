#include "compare/compare_cells.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "formats/report/scenario_report.h"
#include "present/answer/answer_text.h"
#include "present/answer/phrases.h"
#include "present/answer/scenario_wording.h"
#include "present/kinds/job_summary.h"
#include "present/notices/notice_wording.h"
#include "present/words/bill_wording.h"
#include "present/words/display_text.h"
#include "present/words/offer_text.h"
#include "present/words/policy_wording.h"
#include "present/words/time_wording.h"
#include "state/models/shown_text.h"
#include "widgets/displays.h"
#include "widgets/page_parts.h"

#include <QPainter>

#include <span>

namespace muster {
namespace {

constexpr std::size_t mostFleetLines = 5;
constexpr std::size_t mostNotices = 12;

/// Lines from the top down.
class Lines : public QWidget {
public:
    explicit Lines(int margin = 12) : m_layout(column(this))
    {
        filled(this, QPalette::Base);
        m_layout->setContentsMargins(scaled(20), scaled(margin), scaled(20), scaled(margin));
        m_layout->setSpacing(scaled(space::tight));
        m_layout->addStretch();
    }

    /// A null widget is a stretch.
    QHBoxLayout* add(std::initializer_list<QWidget*> widgets)
    {
        QHBoxLayout* line = row(widgets);
        line->setSpacing(scaled(space::gap));
        m_layout->insertLayout(m_layout->count() - 1, line);
        QStringList words;
        for (QWidget* widget : widgets) {
            const auto* cut = dynamic_cast<ShortLabel*>(widget);
            if (const auto* label = qobject_cast<QLabel*>(widget)) words << (cut ? cut->whole() : label->text());
        }
        words.removeAll(QString());
        if (!words.isEmpty()) setAccessibleDescription((accessibleDescription() + u'\n' + words.join(u' ')).trimmed());
        return line;
    }

    void addFigure(QLabel* figure, Badge* difference, bool isStacked)
    {
        if (isStacked) {
            add({figure, nullptr});
            // An empty difference hides itself, and its row must stay level with the others.
            auto* level = new QWidget;
            level->setFixedHeight(difference->sizeHint().height());
            add({difference, level})->setStretch(1, 1);
        } else {
            add({figure, difference, nullptr});
        }
    }

private:
    QVBoxLayout* m_layout;
};

/// Whether a figure's difference goes below it, since a figure that is cut short reads as another.
bool areTight(const std::vector<Outcome>& all)
{
    const auto isLong = [](const Outcome& each) {
        return each.hasFleet() && qs(each.plan->currency().amount(each.toPay())).size() > 9;
    };
    return all.size() == mostScenarios || (all.size() > 2 && std::ranges::any_of(all, isLong));
}

QString dash() { return qs("\u2013"); }

QWidget* blank(const Outcome& outcome)
{
    auto* cell = new Lines;
    cell->add({styledLabel(outcome.isDone() ? dash() : QString(), Type::Body, QPalette::PlaceholderText)});
    return cell;
}

QLabel* wrapped(const QString& text)
{
    auto* note = new Note(QPalette::PlaceholderText, text);
    note->setFont(fontOf(Type::Caption));
    return note;
}

QWidget* drawn(QSize size, std::function<void(QPainter&, const QRect&)> paint)
{
    QWidget* widget = new Drawing(std::move(paint));
    widget->setFixedHeight(scaled(size.height()));
    if (size.width() > 0) widget->setFixedWidth(scaled(size.width()));
    return widget;
}

} // namespace

QWidget* totalCell(const Outcome& outcome, const Outcome& base, const std::vector<Outcome>& all)
{
    auto* cell = new Lines;
    if (!outcome.hasFleet()) {
        cell->add({styledLabel(outcome.isDone() ? QObject::tr("No fleet") : QObject::tr("Planning\u2026"), Type::Total,
                               QPalette::PlaceholderText)});
        cell->add({wrapped(asSentence(withLabels(verdictText(outcome))))});
        return cell;
    }
    const Plan& plan = *outcome.plan;
    const bool isCompared = &outcome != &base && base.hasFleet();
    const bool isAlike = isCompared && doTheSame(plan, *base.plan);
    cell->addFigure(
        styledLabel(qs(costText(outcome.toPay(), plan.currency(), plan.isEstimate())), Type::Total),
        new Badge(isCompared ? qs(costDifferenceText(outcome.toPay(), base.toPay(), plan.currency())) : QString(),
                  isAlike && nanoDollars(outcome.toPay()) < nanoDollars(base.toPay()) ? Tone::Good : Tone::Neutral),
        areTight(all));
    // A batch's hours have a row of their own.
    const QString work =
        qs(plan.policy().traits().choosesLease ? fmt::format("{} per {}{}", unitFigure(plan).value,
                                                             summaryOf(plan)->unitPrice().name, beforeTerms(plan, " "))
                                               : totalFigure(plan).note);
    cell->add({wrapped(work + qs(" \u00b7 ") + withCapital(verdictText(plan)))});
    if (isCompared && !isAlike) cell->add({wrapped(QObject::tr("Not the same work as %1").arg(qs(base.name)))});
    if (nanoDollars(plan.totals.total()) != nanoDollars(plan.totals.cost))
        cell->add({wrapped(QObject::tr("To pay; it costs %1").arg(qs(plan.currency().amount(plan.totals.cost))) +
                           qs(beforeTerms(plan)))});
    if (!plan.ranking->running.empty())
        cell->add({wrapped(QObject::tr("Still to rent; with what already runs, %1")
                               .arg(qs(wholeCostText(plan) + beforeTerms(plan))))});
    if (plan.isEstimate()) cell->setToolTip(QObject::tr("A total with ~ rests on an assumed price, lifetime or rate."));
    return cell;
}

QWidget* finishCell(const Outcome& outcome, const Outcome& base, const std::vector<Outcome>& all)
{
    if (!outcome.hasFleet()) return blank(outcome);
    const double hours = outcome.finishHours();
    const double change = hours - base.finishHours();
    // Nobody waits for a service or for plain machines to finish.
    const bool isSameTerm = outcome.policy.traits().hasStatedDuration() && base.policy.traits().hasStatedDuration() &&
                            outcome.policy.hours == base.policy.hours;
    const QString difference = isSameTerm || !(std::fabs(change) * 60 >= 1) ? QString()
                               : change < 0 ? QObject::tr("%1 sooner").arg(qs(hoursText(-change)))
                                            : QObject::tr("%1 later").arg(qs(hoursText(change)));
    const auto deadlineOf = [](const Outcome& each) { return each.policy.traits().deadlineHours; };
    double longest = 0;
    for (const Outcome& each : all) longest = std::fmax(longest, std::fmax(each.finishHours(), deadlineOf(each)));

    auto* cell = new Lines;
    const bool mayBeLate = std::ranges::any_of(wordedNotices(*outcome.plan), &WordedNotice::doubtsFinish);
    const bool isBetter = change < 0 && !mayBeLate && doTheSame(*outcome.plan, *base.plan);
    cell->addFigure(styledLabel(qs(hoursText(hours)), Type::Figure),
                    new Badge(difference, isBetter ? Tone::Good : Tone::Neutral), areTight(all));
    cell->add({drawn({0, 32}, [=, deadline = deadlineOf(outcome)](QPainter& painter, const QRect& box) {
        const QRectF track(0, scaled(4), box.width() - 1, scaled(8));
        const auto upTo = [&](double time) { return track.width() * time / longest; };
        paintRounded(painter, track, colours().rowLine, Qt::transparent, space::barRadius);
        paintRounded(painter, {track.topLeft(), QSizeF(std::fmax(2, upTo(hours)), track.height())},
                     colours().of(OfferStatus::Eligible), Qt::transparent, space::barRadius);
        painter.setFont(fontOf(Type::Caption));
        painter.setPen(colours().secondary);
        const QString end =
            deadline > 0 ? QObject::tr("Deadline, %1").arg(qs(hoursText(deadline))) : qs(hoursText(longest));
        const double right = std::fmax(upTo(deadline > 0 ? deadline : longest), scaled(150));
        const QRectF below(0, scaled(16), right, scaled(16));
        painter.drawText(below, Qt::AlignLeft, QObject::tr("Start"));
        painter.drawText(below, Qt::AlignRight, end);
        if (deadline > 0) painter.fillRect(QRectF(upTo(deadline), 0, 1, scaled(16)), colours().text);
    })});
    if (mayBeLate)
        cell->add({new Badge(QObject::tr("Slow links may make it late"), Tone::Warning, Icon::Warning), nullptr});
    return cell;
}

QWidget* partsCell(const Outcome& outcome, const std::vector<Outcome>& all)
{
    if (!outcome.hasFleet()) return blank(outcome);
    const Bill& bill = outcome.plan->totals.bill;
    const std::vector<CostPart> parts = partsInUse(all);
    double dearest = 0;
    for (const Outcome& each : all) dearest = std::fmax(dearest, each.cost());

    auto* cell = new Lines;
    cell->add({drawn({0, 20}, [=](QPainter& painter, const QRect& box) {
        double left = 0;
        for (const CostPart part : parts) {
            const double width = box.width() * bill.parts[part] / dearest;
            if (width > 0)
                paintRounded(painter, QRectF(left, scaled(6), std::fmax(1, width - 1), scaled(8)),
                             colours().ofPart(part), Qt::transparent, 1);
            left += width;
        }
    })});
    if (parts.empty()) cell->add({caption(QObject::tr("Nothing to pay"))});
    for (const CostPart part : parts) {
        const bool isPaid = bill.parts[part] > 0;
        cell->add({drawn({8, 20},
                         [part](QPainter& painter, const QRect& box) {
                             paintRounded(painter, QRectF(0, scaled(6), box.width(), box.width()),
                                          colours().ofPart(part), Qt::transparent, space::barRadius);
                         }),
                   styledLabel(qs(costPartTitles[part]), Type::Body, QPalette::PlaceholderText), nullptr,
                   styledLabel(isPaid ? qs(outcome.plan->currency().amountBeside(bill.parts[part], outcome.cost()))
                                      : QObject::tr("None"),
                               Type::Body, isPaid ? QPalette::WindowText : QPalette::PlaceholderText)});
    }
    for (const PaymentStep& step : paymentStepsInUse(all)) {
        const double amount = step.amountIn(*outcome.plan);
        cell->add({drawn({8, 20}, [](QPainter&, const QRect&) {}),
                   styledLabel(qs(step.title), Type::Body, QPalette::PlaceholderText), nullptr,
                   styledLabel(amount != 0 ? qs(differenceText(amount, *outcome.plan)) : QObject::tr("None"),
                               Type::Body, amount != 0 ? QPalette::WindowText : QPalette::PlaceholderText)});
    }
    return cell;
}

QWidget* fleetCell(const Outcome& outcome, bool isNarrow)
{
    if (!outcome.hasFleet()) return blank(outcome);
    const Plan& plan = *outcome.plan;
    const FleetSummary fleet = fleetSummary(plan);
    auto* cell = new Lines;
    auto* spot = new Badge(fleet.spotInstances > 0 ? QObject::tr("%1 spot").arg(qs(groupedNumber(fleet.spotInstances)))
                                                   : QString(),
                           Tone::Warning, Icon::Warning);
    spot->setToolTip(QObject::tr("Spot machines can be interrupted."));
    QLabel* size = styledLabel(qs(fleetText(fleet)), Type::Medium);
    size->setMinimumHeight(scaled(24));
    cell->add({size, nullptr, spot});

    const std::size_t shown = fleet.lines.size() > mostFleetLines ? mostFleetLines - 1 : fleet.lines.size();
    for (const FleetSummary::Line& line : std::span(fleet.lines).first(shown)) {
        const ShownPhrase hardware = qs(hardwareOf(plan, line.row));
        const QString origin = qs(originOf(plan, line.row));
        constexpr int lineHeight = 22;
        const QString beside = isNarrow || origin.isEmpty() ? QString() : qs("\u00b7 ") + origin;
        QWidget* words = drawn({0, isNarrow ? 36 : lineHeight}, [=](QPainter& painter, const QRect& box) {
            const auto draw = [&](const QString& text, Type type, const QColor& colour, const QRect& room) {
                painter.setFont(fontOf(type));
                painter.setPen(colour);
                painter.drawText(room, Qt::AlignVCenter,
                                 painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
            };
            QRect room(0, 0, box.width(), scaled(lineHeight));
            for (const auto& [text, type, colour] : {std::tuple(hardware.text, Type::Body, colours().text),
                                                     {hardware.aside, Type::Body, colours().secondary},
                                                     {beside, Type::Caption, colours().secondary}}) {
                if (text.isEmpty()) continue;
                draw(text, type, colour, room);
                room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text + u' '));
            }
            if (isNarrow) draw(origin, Type::Caption, colours().secondary, box.adjusted(0, scaled(19), 0, 0));
        });
        words->setAccessibleName(hardware.whole() + qs(", ") + origin);
        words->setToolTip(toolTipOf(words->accessibleName() + qs(", ") + qs(nameOf(plan, line.row))));
        auto* count = new Badge(qs(groupedNumber(line.count) + " \u00d7"));
        QLabel* cost = plainLabel(qs(plan.currency().amountBeside(line.cost, plan.totals.cost)));
        cost->setFixedHeight(scaled(lineHeight));
        QHBoxLayout* parts = cell->add({count, words, cost});
        parts->setStretch(1, 1);
        parts->setAlignment(count, Qt::AlignTop);
        parts->setAlignment(cost, Qt::AlignTop);
    }
    if (shown < fleet.lines.size())
        cell->add({caption(qs("and " + counted(static_cast<double>(fleet.lines.size() - shown), "more offer"))),
                   nullptr, plainLabel(qs(plan.currency().amountBeside(fleet.costFrom(shown), plan.totals.cost)))});
    return cell;
}

QWidget* noticesCell(const Outcome& outcome)
{
    if (!outcome.plan) return blank(outcome);
    std::vector<WordedNotice> notices = wordedNotices(*outcome.plan);
    auto* cell = new Lines;
    if (notices.empty()) cell->add({caption(QObject::tr("None"))});
    QStringList rest;
    for (std::size_t place = 0; place < notices.size(); ++place) {
        const QString text = asSentence(withLabels(notices[place].text));
        if (place >= mostNotices) {
            rest << text;
            continue;
        }
        auto* mark = notices[place].isWarning() ? new IconLabel(Icon::Warning, Tone::Warning)
                                                : new IconLabel(Icon::Info, Tone::Info);
        QHBoxLayout* line = cell->add({mark, wrapped(text)});
        line->setAlignment(mark, Qt::AlignTop);
        line->setStretch(1, 1);
    }
    if (rest.isEmpty()) return cell;
    QLabel* more = wrapped(QObject::tr("And %1 more. The export has them all.").arg(rest.size()));
    more->setToolTip(toolTipOf(rest.join(qs("\n\n"))));
    cell->add({more});
    return cell;
}

QWidget* settingCell(const QString& text, bool isMarked)
{
    auto* cell = new Lines(6);

    QWidget* words = drawn({0, 24}, [=](QPainter& painter, const QRect& box) {
        painter.setFont(fontOf(Type::Body));
        const int padding = isMarked ? scaled(space::gap) : 0;
        const QString cut = painter.fontMetrics().elidedText(text, Qt::ElideRight, box.width() - 2 * padding);
        if (isMarked)
            paintRounded(painter,
                         QRectF(0, 0, painter.fontMetrics().horizontalAdvance(cut) + 2 * padding, box.height()),
                         colours().selection, Qt::transparent, space::badgeRadius);
        painter.setPen(isMarked ? colours().link : colours().text);
        painter.drawText(box.adjusted(padding, 0, 0, 0), Qt::AlignVCenter, cut);
    });
    words->setToolTip(toolTipOf(text));
    cell->add({words});
    cell->setAccessibleDescription(text);
    return cell;
}

} // namespace muster
