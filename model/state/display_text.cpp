#include "state/display_text.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "formats/io/qt_text.h"

#include <QObject>

namespace muster {

bool isEstimate(const Plan& plan, FieldId id, Row row)
{
    if (id == field::Throughput) return plan.ranking->hasBorrowedRate(row);
    const bool followsCost = id == field::Cost || id == field::EffectivePrice || id == field::GpuPrice;
    return followsCost && plan.table.column(id).has(row) && plan.ranking->costModel().bill(row).isEstimate;
}

QString statusName(OfferStatus status)
{
    const std::array names = {QObject::tr("Picked"), QObject::tr("Eligible"), QObject::tr("Dropped"),
                              QObject::tr("Rejected")};
    return names[static_cast<std::size_t>(status)];
}

QString displayText(const Plan& plan, FieldId id, Row row)
{
    const Column& column = plan.table.column(id);
    if (id == field::Provider && !column.has(row) && plan.snapshot().owned.contains(row)) return QObject::tr("(owned)");
    if (!column.has(row)) return QStringLiteral("\u2013");
    if (id == field::Status) {
        if (plan.statusOf(row) == OfferStatus::Eligible && plan.isUsedUp(row)) return QObject::tr("Running");
        double count = 0;
        for (const Pick& pick : plan.picks) count += pick.row == row ? pick.count : 0;
        return statusName(plan.statusOf(row)) + (count > 1 ? qs(" \u00d7 " + groupedNumber(count)) : QString());
    }
    if (!column.field.isNumber()) return qs(printable(column.text(row)));
    if (id == field::Reliability) return qs(fmt::format("{:.1f}%", 100 * column.number(row)));
    const double value = column.field.isMoney() ? toDisplayCurrency(column.number(row)) : column.number(row);
    const bool isFraction = id == field::Gpus && value != std::floor(value);
    const bool isWhole =
        (id == field::Vcpus && value == std::floor(value)) || (id == field::Throughput && value >= 100);
    const bool isSmall = id == field::RamGb && value < 10 && value != std::floor(value);
    return qs((isEstimate(plan, id, row) ? "~" : "") + groupedNumber(value, isFraction ? 3
                                                                            : isSmall  ? 1
                                                                            : isWhole  ? 0
                                                                                       : column.field.decimals));
}

QString toolTipOf(const QString& text)
{
    return text.isEmpty() ? text : qs("<p style='white-space:pre-wrap'>") + text.toHtmlEscaped() + qs("</p>");
}

} // namespace muster
