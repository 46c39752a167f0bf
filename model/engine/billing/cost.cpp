#include "engine/billing/cost.h"

#include "engine/billing/provider_prices.h"
#include "engine/market/provider_names.h"

#include <utility>

namespace muster {
namespace {

constexpr double megabitsPerGb = 8000;
constexpr double secondsPerHour = 3600;

std::vector<double> pricesByProvider(const Market& market, FieldId id)
{
    const Dictionary& providers = *market.column(field::Provider).dictionary;
    std::vector<double> prices(providers.size(), unknown);
    for (Code code = 1; code < prices.size(); ++code)
        for (const ProviderPrice& each : providerPrices())
            if (each.field == id && each.provider == providers.text(code)) prices[code] = each.price;
    return prices;
}

} // namespace

double downloadHoursAt(double mbps, const Footprint& footprint)
{
    return footprint.pulledGb() * megabitsPerGb / mbps / secondsPerHour;
}

double workThrough(double mbps, double gigabytes, const Duty& duty)
{
    return gigabytes > 0 ? mbps * secondsPerHour / megabitsPerGb * duty.work / gigabytes : unlimited;
}

CostModel::CostModel(const Snapshot& snapshot, const OfferTable& table, BillBasis basis, double hours)
    : m_snapshot(snapshot), m_market(*snapshot.market), m_basis(std::move(basis)), m_hours(hours)
{
    const Footprint& footprint = m_basis.footprint;
    const Duty& duty = m_basis.duty;
    const auto listed = [&](FieldId id) {
        return footprint.providerPrices ? pricesByProvider(m_market, id) : std::vector<double>();
    };
    const auto price = [&](FieldId id, bool isNeeded, std::optional<double> assumed) {
        return Input{id, isNeeded, assumed.value_or(unknown), 0, isNeeded ? listed(id) : std::vector<double>()};
    };
    const Dictionary& providers = *m_market.column(field::Provider).dictionary;
    m_billsImageLoading.resize(providers.size());
    for (Code code = 0; code < providers.size(); ++code)
        m_billsImageLoading[code] = traitsOf(providers.text(code)).billsImageLoading;
    m_leastDisksGb = listed(field::DiskGb);
    for (Code code = 1; code < m_leastDisksGb.size() && m_basis.launcherDiskGb; ++code)
        if (const double least = m_basis.launcherDiskGb(providers.text(code)); least > 0)
            m_leastDisksGb[code] = std::fmax(m_leastDisksGb[code], least);
    const bool usesDisk = footprint.diskGb() > 0 || (duty.holdsJobs && snapshot.jobsUseDisk) ||
                          std::ranges::any_of(m_leastDisksGb, isKnown);
    if (duty.dataGb + duty.resultsGb > 0) m_throughput = &table.column(field::Throughput);
    m_diskPrice = price(field::DiskPrice, usesDisk, footprint.assumeDiskPrice);
    m_downloadPrice =
        price(field::DownloadPrice, footprint.pulledGb() + duty.dataGb > 0, footprint.assumeDownloadPrice);
    m_uploadPrice = price(field::UploadPrice, footprint.uploadGb + duty.resultsGb > 0, footprint.assumeUploadPrice);
    m_linkSpeed = {field::DownloadMbps, footprint.pulledGb() > 0 && footprint.billSetupTime,
                   footprint.assumeDownloadMbps.value_or(unknown), unlimited};
}

inline double CostModel::read(const Input& input, Row row, Bill& bill) const
{
    if (!input.isNeeded) return input.whenOwned;
    if (const double stated = m_market.number(input.id, row); isKnown(stated)) return stated;
    if (isOwnHardware(row)) return input.whenOwned;
    const double listed =
        input.byProvider.empty() ? unknown : input.byProvider[m_market.column(field::Provider).code(row)];
    if (isKnown(listed))
        bill.usesProviderPrices = true;
    else if (isKnown(input.assumed))
        bill.assumesFigures = true;
    return knownOr(listed, input.assumed);
}

/// The policy's disk, or the least that the provider and the launcher let.
double CostModel::ownDiskGb(Row row) const
{
    const Footprint& footprint = m_basis.footprint;
    if (m_leastDisksGb.empty() || isOwnHardware(row)) return footprint.diskGb();
    double least = m_leastDisksGb[m_market.column(field::Provider).code(row)];
    if (!isKnown(least)) return footprint.diskGb();
    // A provider's least disk has no room for a driver and CUDA.
    if (!footprint.statedDiskGb && footprint.imageGb == 0 && m_market.number(field::Gpus, row) > 0)
        least = std::max(least, gpuSoftwareGb + footprint.downloadGb);
    if (!m_snapshot.catalog.contains(row)) least = std::fmin(least, m_market.number(field::DiskGb, row));
    return std::max(footprint.diskGb(), least);
}

double CostModel::diskLeftGb(Row row) const
{
    // A catalog states local disk, and the system is on a volume apart from that.
    const double taken = m_snapshot.catalog.contains(row) ? m_basis.footprint.diskGb() : ownDiskGb(row);
    return knownOr(m_market.number(field::DiskGb, row), unlimited) - taken;
}

double CostModel::downloadHours(Row row, Bill& bill) const
{
    return m_linkSpeed.isNeeded ? downloadHoursAt(read(m_linkSpeed, row, bill), m_basis.footprint) : 0;
}

double CostModel::startHours(Row row) const
{
    return !m_snapshot.owned.contains(row) || m_basis.duty.startsOwnedMachines ? m_basis.duty.startHours : 0;
}

/// The part of the time spent pulling the image and data in which no rent is due.
double CostModel::rentFreeHours(double pulling, Row row) const
{
    if (!(pulling > 0) || m_billsImageLoading[m_market.column(field::Provider).code(row)]) return 0;
    return pulling * m_basis.footprint.imageGb / m_basis.footprint.pulledGb();
}

LeaseTerms CostModel::termsOf(Row row) const
{
    LeaseTerms terms = m_snapshot.terms.leaseTermsOf(row);
    if (!m_basis.footprint.providerPrices) terms.sustainedUseStep = 0;
    return terms;
}

/// An offer with no rate is rejected for that, and does none of the work.
double CostModel::shareOfWork(Row row, double hours) const
{
    return m_throughput ? std::min(1.0, knownOr(m_throughput->number(row), 0) * hours / m_basis.duty.work) : 0;
}

/// What the provider charges for the image and data coming in, and the data's own storage for its leaving.
double CostModel::costOfPulling(Row row, double shareOfData, Bill& bill) const
{
    const Footprint& footprint = m_basis.footprint;
    const double sharedGb = shareOfData * m_basis.duty.dataGb;
    const bool isElsewhere = m_basis.besideData && !m_basis.besideData->contains(row);
    return (footprint.pulledGb() + sharedGb) * read(m_downloadPrice, row, bill) +
           (isElsewhere ? (footprint.downloadGb + sharedGb) * footprint.dataOutPrice : 0);
}

std::optional<Interruptions> CostModel::interruptionsOf(Row row) const
{
    if (!m_basis.interruptions) return std::nullopt;
    const double life = m_snapshot.terms.lifeHoursOf(row);
    if (!isKnown(life) && !m_snapshot.spot.contains(row)) return std::nullopt;
    Bill unused;
    const double pulling = downloadHours(row, unused);
    // A service is down for all of it, billed or not.
    const double unbilled = m_basis.duty.servesThroughout ? 0 : rentFreeHours(pulling, row);
    Interruptions risk = *m_basis.interruptions;
    risk.life = knownOr(life, risk.life);
    risk.restart += pulling - unbilled + startHours(row);
    return risk;
}

double CostModel::finishHours(Row row, double workHours) const
{
    if (interruptionsOf(row)) return bill(row, {workHours}).finishHours;
    Bill unused;
    return workHours + (downloadHours(row, unused) + startHours(row));
}

Bill CostModel::bill(Row row, Use use) const
{
    if (use.runs) return billOfRuns(row, *use.runs);
    return billOfLease(row, use, termsOf(row), startHours(row));
}

Bill CostModel::billOfLease(Row asked, Use use, const LeaseTerms& ownTerms, double hoursToStart) const
{
    const Footprint& footprint = m_basis.footprint;
    const bool isRunning = m_snapshot.isRunning(asked);
    // Instances are often listed by their offer's name alone.
    const Row row = isRunning && !m_market.column(field::Price).has(asked) ? m_snapshot.namesakeOf(asked) : asked;
    const bool isOwned = m_snapshot.owned.contains(row);
    const bool isBid = m_snapshot.spot.contains(row) && !isOwned && !m_snapshot.catalog.contains(row);
    const double share = shareOfWork(asked, use.hours);
    const LeaseTerms terms = isRunning ? LeaseTerms{.sustainedUseStep = termsOf(row).sustainedUseStep} : ownTerms;

    Bill bill;
    bill.rate = m_market.number(field::Price, row) * (1 + (isBid ? footprint.bidMarkup : 0));
    bill.diskGb = ownDiskGb(row) + use.diskGb;
    const double discount = m_snapshot.terms.discountOf(row);
    const double rate = bill.rate * (1 - discount);
    const double localSsd = footprint.providerPrices ? m_snapshot.terms.localSsdPriceOf(row) : 0;
    const double diskMonth =
        (bill.diskGb > 0 ? bill.diskGb * read(m_diskPrice, row, bill) : 0) + localSsd * hoursPerMonth;
    const double kilowatts =
        isOwnHardware(row) && footprint.electricityPrice > 0 ? m_market.number(field::Watts, row) / 1000 : 0;
    const double pulling = isRunning ? 0 : downloadHours(row, bill);
    const double setupHours = isRunning ? 0 : pulling + hoursToStart;
    double rentFree = rentFreeHours(pulling, row);

    LeaseTerms::Charge charge = terms.chargeFor(use.hours, setupHours);
    bill.finishHours = use.hours + setupHours;
    if (charge.coversSetup) {
        rentFree = 0;
        bill.parts[Rent] = rate * charge.ratedHours;
    } else {
        bill.parts[Rent] = rate * (charge.ratedHours == bill.finishHours ? use.hours : charge.ratedHours - setupHours);
        bill.parts[Setup] = setupHours == 0 ? 0 : rate * (setupHours - rentFree);
    }
    bill.parts[Disk] = diskMonth == 0 ? 0 : diskMonth * charge.heldHours / hoursPerMonth;
    bill.parts[Download] = isRunning ? 0 : costOfPulling(row, share, bill);
    bill.parts[Upload] = (footprint.uploadGb + share * m_basis.duty.resultsGb) * read(m_uploadPrice, row, bill);
    if (kilowatts != 0) bill.parts[Electricity] = kilowatts * charge.heldHours * footprint.electricityPrice;
    bill.parts[Fees] = isRunning ? 0 : m_snapshot.terms.feeOf(row);

    // With no known life it is rejected for that, and its cost is left as it would be if it were never lost.
    if (const auto risk = interruptionsOf(row); risk && isKnown(risk->life)) {
        const bool redoesWork = !m_basis.duty.servesThroughout && !use.includesRestarts;
        const double running = redoesWork ? risk->hoursFor(use.hours) : use.hours;
        bill.losses = running / risk->life;
        // Where loading the image again is free of rent, it still takes time, and disk.
        const double reloading = redoesWork ? bill.losses * rentFreeHours(downloadHours(row, bill), row) : 0;
        const LeaseTerms::Charge unbroken = std::exchange(charge, terms.chargeFor(running + reloading, setupHours));
        const double moreRated = charge.ratedHours - unbroken.ratedHours;
        const double unrented = charge.coversSetup ? 0 : std::min(reloading, moreRated);
        const double besidesRent = diskMonth / hoursPerMonth + kilowatts * footprint.electricityPrice;
        rentFree += unrented;
        bill.finishHours = running + reloading + setupHours;
        bill.parts[Restarts] = running > hopelessHours ? unknown
                                                       : rate * (moreRated - unrented) +
                                                             besidesRent * (charge.heldHours - unbroken.heldHours) +
                                                             bill.losses * costOfPulling(row, 0, bill);
    }
    bill.billedHours = charge.heldHours;
    bill.sustainedUse = charge.sparedHours > 0 ? bill.rate * charge.sparedHours : 0;
    if (discount > 0) bill.discount = bill.rate * discount * (charge.ratedHours - rentFree);
    if (Bill unused; m_basis.duty.holdsJobs)
        bill.costOfMoreDisk = read(m_diskPrice, row, unused) * charge.heldHours / hoursPerMonth;
    bill.usesProviderPrices = bill.usesProviderPrices || localSsd > 0;
    bill.usesUsualDiscount = m_snapshot.terms.hasUsualDiscount(row);
    bill.isEstimate = bill.assumesFigures || bill.usesProviderPrices || bill.usesUsualDiscount || bill.losses > 0 ||
                      bill.sustainedUse > 0;
    return bill;
}

Bill CostModel::billOfRuns(Row row, const Runs& runs) const
{
    if (m_snapshot.committed.contains(row)) {
        Bill held = bill(row);
        held.parts[Electricity] *= runs.all.hours / held.billedHours;
        return held;
    }
    if (runs.later.empty()) return bill(row, {runs.openingHours});

    const LeaseTerms terms = termsOf(row);
    LeaseTerms ofEachRun = terms;
    ofEachRun.sustainedUseStep = 0;
    Bill all;
    Bill one;
    double billedHours = 0;
    double hoursOn = 0;
    const auto add = [&](double hours, double hoursToStart, double count) {
        one = billOfLease(row, {hours}, ofEachRun, m_snapshot.owned.contains(row) ? 0 : hoursToStart);
        all.add(one, count);
        billedHours += count * one.billedHours;
        hoursOn += count * one.finishHours;
    };
    if (runs.openingHours > 0) add(runs.openingHours, 0, 1);
    const std::optional<Interruptions> risk = interruptionsOf(row);
    const bool losesEvenly = !risk || m_basis.duty.servesThroughout || (risk->hasCheckpoints && risk->checkpoint == 0);
    if (losesEvenly && ofEachRun.isHourlyUpTo(unlimited)) {
        // Every hour then costs the same, so runs of the mean length cost what the real ones do.
        const double count = runs.all.starts - (runs.openingHours > 0 ? 1 : 0);
        add((runs.all.hours - runs.openingHours) / count, runs.startHours, count);
    } else {
        for (const auto& [hours, count] : runs.later) add(hours, runs.startHours, count);
    }
    all.rate = one.rate;
    all.parts[Fees] = one.parts[Fees];
    all.billedHours = billedHours;
    all.finishHours = hoursOn;

    double spared = 0;
    const double setupHours = (hoursOn - runs.all.hours) / runs.all.starts;
    for (const Runs::Sums& month : terms.sustainedUseStep > 0 ? std::span(runs.byMonth) : std::span<const Runs::Sums>())
        spared += terms.hoursSparedInAMonth(month.hours + month.starts * setupHours);
    const double discount = m_snapshot.terms.discountOf(row);
    all.sustainedUse = all.rate * spared;
    all.parts[Rent] -= all.sustainedUse * (1 - discount);
    all.discount -= all.sustainedUse * discount;
    all.isEstimate = all.isEstimate || spared > 0;
    return all;
}

Tariff CostModel::tariffOf(Row row) const
{
    const std::optional<Interruptions> risk = interruptionsOf(row);
    const Bill hour = billOfLease(row, {.hours = 1, .includesRestarts = true}, {}, startHours(row));
    Bill unused;
    const double rentFree = rentFreeHours(downloadHours(row, unused), row);
    return {.kind = {termsOf(row), risk ? knownOr(risk->life, 0) : unlimited, rentFree == 0},
            .rent = hour.rate * (1 - m_snapshot.terms.discountOf(row)),
            .besidesRent = (hour.parts[Disk] + hour.parts[Electricity]) / hour.billedHours,
            .forOneGb = hour.costOfMoreDisk / hour.billedHours,
            .setupHours = hour.finishHours - 1,
            .rentFreeHours = rentFree,
            .traffic = hour.parts[Download] + hour.parts[Upload],
            .fee = hour.parts[Fees]};
}

bool Tariff::isNoDearerThan(const Tariff& other) const
{
    return std::ranges::all_of(std::array{&Tariff::rent, &Tariff::besidesRent, &Tariff::forOneGb, &Tariff::setupHours,
                                          &Tariff::traffic, &Tariff::fee},
                               [&](double Tariff::*figure) {
                                   return knownOr(this->*figure, unlimited) <=
                                          knownOr(other.*figure, unlimited) * (1 + relativeReadingError);
                               });
}

double Tariff::leastCost(double hours, double longest) const
{
    const LeaseTerms& terms = std::get<LeaseTerms>(kind);
    const double share = terms.leastShareRated(longest + setupHours);
    const double rented = terms.coversSetup() ? hours : hours + setupHours;
    return rent * (share * rented - (terms.coversSetup() ? 0 : rentFreeHours)) + besidesRent * (hours + setupHours) +
           traffic + fee;
}

std::vector<CostModel::LeaseCost> CostModel::costsOfLeases(Row row, std::span<const double> leases) const
{
    const auto costAt = [&](double hours) {
        const Bill one = bill(row, {hours});
        return LeaseCost{one.total(), one.costOfMoreDisk, one.finishHours};
    };
    std::vector<LeaseCost> costs(leases.size());
    if (leases.size() <= 2 || interruptionsOf(row) || !termsOf(row).isHourlyUpTo(finishHours(row, leases.back()))) {
        std::ranges::transform(leases, costs.begin(), costAt);
        return costs;
    }
    // Each hour then costs the same, so two bills give them all.
    const LeaseCost idle = costAt(0);
    const LeaseCost anHour = costAt(1);
    std::ranges::transform(leases, costs.begin(), [&](double hours) {
        const auto extended = [&](double LeaseCost::*figure) {
            return idle.*figure + (anHour.*figure - idle.*figure) * hours;
        };
        return LeaseCost{extended(&LeaseCost::total), extended(&LeaseCost::ofMoreDisk),
                         extended(&LeaseCost::finishHours)};
    });
    return costs;
}

double CostModel::priceWithDisk(Row row) const
{
    Bill unused;
    const double diskGb = m_basis.footprint.diskGb();
    return m_market.number(field::Price, row) +
           (diskGb > 0 ? diskGb * read(m_diskPrice, row, unused) / hoursPerMonth : 0);
}

std::vector<FieldId> CostModel::unassumedFields() const
{
    std::vector<FieldId> fields;
    for (const Input* input : {&m_diskPrice, &m_downloadPrice, &m_uploadPrice, &m_linkSpeed})
        if (input->isNeeded && !isKnown(input->assumed)) fields.push_back(input->id);
    return fields;
}

const CostModel::Input* CostModel::inputFor(FieldId id, Row row) const
{
    if (id == field::DiskPrice && ownDiskGb(row) == 0 && !(m_basis.duty.holdsJobs && m_snapshot.jobsUseDisk))
        return nullptr;
    for (const Input* input : {&m_diskPrice, &m_downloadPrice, &m_uploadPrice, &m_linkSpeed})
        if (input->id == id) return input;
    return nullptr;
}

bool CostModel::lacks(FieldId id, Row row) const
{
    Bill unused;
    const Input* input = inputFor(id, row);
    return input && !isKnown(read(*input, row, unused));
}

bool CostModel::assumes(FieldId id, Row row) const
{
    Bill noted;
    if (const Input* input = inputFor(id, row)) read(*input, row, noted);
    return noted.assumesFigures;
}

std::vector<FieldId> CostModel::missingFields(Row row) const
{
    std::vector<FieldId> missing;
    if (!m_market.column(field::Price).has(row)) missing.push_back(field::Price);
    for (const FieldId id : unassumedFields())
        if (lacks(id, row)) missing.push_back(id);
    if (!isKnown(bill(row).parts[Electricity]) && !m_market.column(field::Watts).has(row))
        missing.push_back(field::Watts);
    if (!isKnown(m_snapshot.terms.feeOf(row))) missing.push_back(field::SetupFee);
    return missing;
}

} // namespace muster
