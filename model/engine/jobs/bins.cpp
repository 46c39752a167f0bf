#include "engine/jobs/bins.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/problem/schedule.h"
#include "engine/query/matching.h"
#include "engine/ranking/safeguard_checks.h"

namespace muster {
namespace {

/// What a slope that should be 0 can come to, as the difference of two bills.
constexpr double slopeSlack = 1e-14;
/// Lets ten jobs of 0.1 fill a room of 1. It is less than the packing's check allows.
constexpr double fitSlack = 1e-10;

/// More room for no more money. An unknown disk price is at its worst, since no job with a disk can go there.
bool isAsGood(const Bin& bin, const Bin& other, Timing timing)
{
    const auto noDearer = [](double mine, double theirs) {
        return knownOr(mine, unlimited) <= knownOr(theirs, unlimited) * (1 + relativeReadingError) + slopeSlack;
    };
    return std::ranges::equal(bin.room, other.room, std::greater_equal()) && bin.vramGb >= other.vramGb &&
           bin.hours >= other.hours &&
           (timing == Timing::Pooled ? bin.tariff.kind == other.tariff.kind && bin.tariff.isNoDearerThan(other.tariff)
                                     : std::ranges::equal(bin.costs, other.costs, noDearer) &&
                                           std::ranges::equal(bin.diskCosts, other.diskCosts, noDearer));
}

/// All that tells two jobs apart but their names, with what is to count of their hours.
auto samenessOf(const Job& job, double hours)
{
    return std::tuple(std::array{job.vcpus, job.ramGb, job.gpus, job.diskGb, job.watts, job.vramGb, job.nodes, hours},
                      std::string_view(job.where), job.classWatts, job.runsOn);
}

/// Without checkpoints, a job twice as long takes far more than twice the time on an instance that can be lost.
double classOfHours(double hours) { return hours < 0.5 ? 0 : 1 + std::floor(2 * std::log2(2 * hours)); }

} // namespace

double Space::roomFor(const Item& item) const
{
    if (isClosed || (item.runsAlone && !isEmpty)) return 0;
    double most = item.runsAlone ? 1 : unlimited;
    for (int resource = 0; resource < ResourceCount; ++resource) {
        const double room = free[resource] + (resource == Power ? std::max(give, item.give) : 0);
        if (item.needs[resource] > 0) most = std::min(most, std::floor(room / item.needs[resource] + fitSlack));
    }
    return std::max(0.0, most);
}

Space Space::with(const Item& item, double count) const
{
    Space left{free, std::max(give, item.give), false, item.runsAlone};
    for (int resource = 0; resource < ResourceCount; ++resource) left.free[resource] -= count * item.needs[resource];
    return left;
}

Bins::Bins(const Ranking& ranking, const FleetProblem& problem, const Workload& jobs, Timing timing,
           const std::stop_token& stop)
    : m_ranking(ranking), m_problem(problem), m_jobs(jobs), m_timing(timing), m_traits(ranking.policy.traits())
{
    constexpr std::size_t fewShapes = 100;
    if (isPooled()) {
        m_leadHours = m_traits.queues() ? 0 : m_traits.duty.startHours;
        m_spanHours = (m_traits.queues() ? m_traits.deadlineHours : ranking.hours) + m_leadHours;
    }
    findShapes(false);
    const bool canBeLost = ranking.policy.risk.isPriced && ((ranking.eligible & ranking.snapshot().spot).count() > 0 ||
                                                            !ranking.snapshot().terms.lifeHours.empty());
    if (isPooled() && canBeLost && m_shapes.size() <= fewShapes) findShapes(true);
    findOffersOfShapes();
    findBins(stop);
}

void Bins::findShapes(bool partsByHours)
{
    const Sharing& sharing = m_traits.sharing;
    std::map<decltype(samenessOf({}, 0)), std::size_t> places;
    m_shapes.clear();
    m_wanted = {};
    for (std::size_t index = 0; index < m_jobs.size(); ++index) {
        const Job& job = m_jobs[index];
        if (!job.fault.empty()) refuse("job {}, {}", inQuotes(job.name), job.fault);
        if (job.count == 0) continue;
        const double hours = job.hoursOr(m_ranking.policy.hours);
        const auto [place, isNew] = places.try_emplace(samenessOf(job, !isPooled()    ? hours
                                                                       : partsByHours ? classOfHours(hours)
                                                                                      : 0),
                                                       m_shapes.size());
        if (isNew && !partsByHours && places.size() > limits::jobShapes && isPooled())
            refuse("the jobs have more than the limit of {} (different needs); round their figures",
                   counted(limits::jobShapes, "shape"));
        if (isNew) {
            m_shapes.push_back({job, hours});
            m_shapes.back().job.count = m_shapes.back().job.hours = 0;
        }
        Shape& shape = m_shapes[place->second];
        shape.job.count += job.count;
        shape.job.hours = std::max(shape.job.hours, hours);
        shape.shortestHours = std::min(shape.shortestHours, hours);
        shape.amount += job.count * (isPooled() ? amountOf(hours) : 1);
        shape.members.push_back(index);

        const Resources needs = {job.vcpus,  job.ramGb, job.cardsTaken(sharing.sharesGpus),
                                 job.diskGb, 0,         sharing.maxJobs ? 1.0 : 0.0};
        for (int resource = 0; resource < ResourceCount; ++resource) m_wanted[resource] += job.count * needs[resource];
        if (job.watts > 0 || !job.classWatts.empty()) m_wanted[Power] = unlimited;
        m_mostVramGb = std::max(m_mostVramGb, job.cardGb(sharing.sharesGpus));
    }

    m_leases.clear();
    for (const Shape& shape : m_shapes) m_leases.push_back(shape.job.hours);
    std::ranges::sort(m_leases);
    m_leases.erase(isPooled() ? m_leases.begin() : std::unique(m_leases.begin(), m_leases.end()),
                   m_leases.end() - (isPooled() ? 1 : 0));
    for (Shape& shape : m_shapes)
        shape.lease = static_cast<std::size_t>(std::ranges::lower_bound(m_leases, shape.job.hours) - m_leases.begin());
}

void Bins::findOffersOfShapes()
{
    const Market& market = m_ranking.market();
    RowSet usable = m_ranking.eligible;
    for (const Line& line : m_ranking.held.lines) usable.insert(line.row);
    std::map<std::string, std::size_t> queries;
    // For each query, by the memory of a card.
    std::vector<std::map<double, double>> mostGpus;
    for (Shape& shape : m_shapes) {
        const auto [found, isNew] = queries.try_emplace(shape.job.where, m_allowed.size());
        shape.allowed = found->second;
        try {
            if (isNew) m_allowed.push_back(rowsOpenToJob(m_ranking, shape.job.where));
        } catch (const QueryError& error) {
            refuse("job {}, where: {}", inQuotes(shape.job.name), error.what());
        }
        if (isNew) mostGpus.emplace_back();
        if (shape.job.wholeGpus() <= 1 || !shape.job.runsOn.empty()) continue;

        std::map<double, double>& most = mostGpus[shape.allowed];
        if (most.empty())
            (usable & m_allowed[shape.allowed]).forEach([&](Row row) {
                double& gpus = most[knownOr(market.number(field::VramGb, row), 0)];
                gpus = std::fmax(gpus, market.number(field::Gpus, row));
            });
        shape.spreads = std::all_of(most.lower_bound(shape.job.vramGb), most.end(),
                                    [&](const auto& each) { return each.second < shape.job.wholeGpus(); });
    }
}

Bin Bins::binFor(Row row, double stock, const CostModel& costs) const
{
    const Market& market = m_ranking.market();
    const auto stated = [&](FieldId id, double otherwise) { return knownOr(market.number(id, row), otherwise); };
    Bin bin{row,
            {stated(field::Vcpus, 0) - m_traits.sharing.reserveVcpus,
             stated(field::RamGb, 0) - m_traits.sharing.reserveRamGb, stated(field::Gpus, 0), costs.diskLeftGb(row),
             stated(field::Watts, unlimited), std::floor(m_traits.sharing.maxJobs.value_or(0))},
            stock,
            row >= m_ranking.snapshot().offerCount,
            std::min(m_mostVramGb, stated(field::VramGb, 0))};
    // Room that the jobs cannot use would only make offers seem to differ.
    for (int resource = 0; resource < ResourceCount; ++resource)
        bin.room[resource] = std::clamp(bin.room[resource], 0.0, m_wanted[resource]);
    if (m_wanted[Power] > 0 && market.column(field::PowerClass).has(row))
        bin.powerClass = fieldKey(market.text(field::PowerClass, row));
    bin.hours = std::min(stated(field::HoursLeft, unlimited), m_traits.queues() ? m_traits.deadlineHours : unlimited) +
                fitSlack;
    if (!bin.isRunning && !m_problem.credits.empty()) bin.credit = m_problem.creditOf[row];
    bin.costs.resize(m_leases.size());
    bin.diskCosts.resize(m_wanted[Storage] > 0 ? m_leases.size() : 0);
    if (isPooled())
        pricePooled(bin, costs);
    else if (!bin.isRunning)
        price(bin, costs);
    else if (std::ranges::any_of(m_shapes, [&](const Shape& shape) { return shape.job.staysOn(row); }))
        std::ranges::transform(m_leases, bin.costs.begin(),
                               [&](double hours) { return costs.bill(row, {hours}).total(); });
    return bin;
}

void Bins::price(Bin& bin, const CostModel& costs) const
{
    const std::vector<CostModel::LeaseCost> leased = costs.costsOfLeases(bin.row, m_leases);
    const double hoursLeft = std::exchange(bin.hours, -1);
    for (std::size_t lease = 0; lease < m_leases.size(); ++lease) {
        const double hours = m_leases[lease];
        const auto [cost, forOneGb, finish] = leased[lease];
        // A lease that restarts would never let end has no cost, and is not used.
        bin.costs[lease] = knownOr(cost, lease > 0 ? bin.costs[lease - 1] : 0);
        if (!bin.diskCosts.empty()) bin.diskCosts[lease] = forOneGb;
        if (isKnown(cost) && finish <= hoursLeft) bin.hours = hours;
    }
}

void Bins::pricePooled(Bin& bin, const CostModel& costs) const
{
    if (!bin.isRunning || m_traits.queues()) bin.risk = costs.interruptionsOf(bin.row);
    if (!bin.isRunning) bin.tariff = costs.tariffOf(bin.row);
    bin.hours -= bin.tariff.setupHours;
    if (!m_traits.queues())
        bin.hours = std::min({bin.hours, expectedHours(bin.risk, m_leases.back()) + fitSlack, hopelessHours});
    if (bin.isRunning || bin.hours < 0) return;

    // The least cost is a straight line, so an hour is cheapest at one of its ends.
    const double allHours = bin.hours + m_leadHours;
    double cost = bin.tariff.leastCost(bin.hours, bin.hours);
    if (m_leadHours > 0) cost = std::min(cost, bin.tariff.leastCost(0, bin.hours) * allHours / m_leadHours);
    // An offer with a least term costs that much however briefly it is used.
    if (std::get<LeaseTerms>(bin.tariff.kind).leastHours > 0)
        cost = std::max(cost, costs.bill(bin.row, {.includesRestarts = true}).total());
    bin.costs = {cost};
    if (!bin.diskCosts.empty())
        bin.diskCosts = {bin.tariff.forOneGb * (bin.tariff.setupHours < m_leadHours ? 0 : allHours)};
}

void Bins::findBins(const std::stop_token& stop)
{
    const CostModel costs = m_ranking.costModel();
    const auto takesAny = [&](const Bin& bin) {
        for (int shape = 0; shape < std::ssize(m_shapes); ++shape)
            if (itemFor(bin, shape)) return true;
        return false;
    };
    for (const Running& running : m_ranking.running)
        if (Bin bin = binFor(running.row, running.count, costs); running.counts && takesAny(bin))
            m_bins.push_back(std::move(bin));

    // Offers come by rising cost, so one of endless stock is there before those that it makes needless.
    absl::flat_hash_map<std::pair<std::vector<double>, std::string>, std::vector<std::size_t>> standIns;
    std::pair<std::vector<double>, std::string> kind;
    const bool someShapeSpreads = std::ranges::any_of(m_shapes, &Shape::spreads);
    for (const Row row : m_problem.variables) {
        throwIfStopped(stop);
        Bin bin = binFor(row, m_problem.stockOf(row), costs);
        kind.first.clear();
        kind.second = bin.powerClass;
        kind.first.push_back(bin.credit);
        kind.first.push_back(m_ranking.launchesTogether(row) ? 1 : 0);
        for (const RowSet& allowed : m_allowed) kind.first.push_back(allowed.contains(row) ? 1 : 0);
        // More watts can mean that more are allocated, and unstated ones keep some jobs from sharing.
        if (m_wanted[Power] > 0) kind.first.push_back(bin.room[Power]);
        // On fewer nodes, a job takes more of each.
        if (someShapeSpreads) kind.first.push_back(bin.room[Cards]);
        bool hasSlots = false;
        forEachTerm(bin, 1, [&](Limit limit, double amount) {
            const LimitSet& set = m_problem.setOf(limit);
            if (set.type != LimitType::Slots) {
                kind.first.insert(kind.first.end(), {1.0 * limit.set, 1.0 * limit.group, amount});
                return;
            }
            hasSlots = true;
            bin.stock = std::min(bin.stock, set.upperOf(limit.group) - set.startingSumOf(limit.group));
        });
        std::vector<std::size_t>& better = standIns[kind];
        const auto replaces = [&](std::size_t other) { return isAsGood(m_bins[other], bin, m_timing); };
        // The latest are the nearest in size.
        if (bin.stock < 1 || std::any_of(better.rbegin(), better.rend(), replaces) || !takesAny(bin)) continue;
        if (bin.stock == unlimited && !hasSlots) better.push_back(m_bins.size());
        m_bins.push_back(std::move(bin));
    }
}

double Bins::nodesOn(const Bin& bin, const Shape& shape) const
{
    const double gpus = std::floor(bin.room[Cards]);
    return shape.job.nodes * (shape.spreads && gpus >= 1 ? std::ceil(shape.job.wholeGpus() / gpus) : 1);
}

std::optional<Item> Bins::itemFor(const Bin& bin, int index) const
{
    const Shape& shape = m_shapes[index];
    const Job& job = shape.job;
    const Sharing& sharing = m_traits.sharing;
    if (bin.isRunning && !job.runsOn.empty())
        return job.staysOn(bin.row) ? std::optional(Item{.shape = index, .runsAlone = true, .most = 1}) : std::nullopt;
    const double nodes = nodesOn(bin, shape);
    // The loss of any node would stop the job, which the price of one instance's restarts does not cover.
    if (nodes > 1 && bin.risk) return std::nullopt;
    const double fastest = expectedHours(bin.risk, shape.shortestHours);
    if (job.cardGb(sharing.sharesGpus) > bin.vramGb || fastest > bin.hours || nodes > bin.stock ||
        (nodes > 1 && !m_ranking.launchesTogether(bin.row)) || (job.diskGb > 0 && !isKnown(bin.diskCosts.front())) ||
        !m_allowed[shape.allowed].contains(bin.row))
        return std::nullopt;

    const PowerRules& power = m_ranking.policy.power;
    const JobSize size = sizeOf(job, nodes, bin.powerClass, sharing.sharesGpus);
    Item item{index,
              {size.vcpus, size.ramGb, size.gpus, size.diskGb, size.watts * power.margin, sharing.maxJobs ? 1.0 : 0.0},
              size.watts * (power.margin - power.threshold)};
    const bool isVague = size.vcpus + size.ramGb + size.gpus == 0 && (size.watts == 0 || bin.room[Power] == unlimited);
    item.runsAlone = isVague || nodes > 1 || sharing.packing == Packing::OneEach;
    item.most = std::min(job.count, Space{bin.room}.roomFor(item));
    if (item.most < 1) return std::nullopt;

    item.nodes = nodes;
    item.yield = (isPooled() ? amountOf(bin.hours) : 1) / nodes;
    if (bin.risk && shape.shortestHours > 0) {
        // The shape's jobs lose at least this much to restarts.
        const double slowing = std::min(fastest / shape.shortestHours, expectedHours(bin.risk, job.hours) / job.hours);
        item.yield *= amountOf(shape.shortestHours) / amountOf(slowing * shape.shortestHours);
    }
    return item;
}

std::vector<std::size_t> Bins::unplaced() const
{
    std::vector<std::size_t> jobs;
    for (int index = 0; index < std::ssize(m_shapes); ++index) {
        std::vector<std::size_t> left = m_shapes[index].members;
        for (auto bin = m_bins.begin(); bin != m_bins.end() && !left.empty(); ++bin)
            if (itemFor(*bin, index))
                std::erase_if(left, [&](std::size_t job) {
                    return !isPooled() ||
                           expectedHours(bin->risk, m_jobs[job].hoursOr(m_ranking.policy.hours)) <= bin->hours;
                });
        jobs.insert(jobs.end(), left.begin(), left.end());
    }
    std::ranges::sort(jobs);
    return jobs;
}

Bins Bins::withoutCosts() const
{
    Bins free = *this;
    for (Bin& bin : free.m_bins) {
        std::ranges::fill(bin.costs, 0);
        std::ranges::replace_if(bin.diskCosts, isKnown, 0);
    }
    return free;
}

double Bins::nodesOf(const Pattern& pattern) const
{
    return pattern.counts.empty() ? 1 : nodesOn(m_bins[pattern.bin], m_shapes[pattern.counts.front().first]);
}

double Bins::costOf(const Pattern& pattern) const
{
    std::size_t lease = 0;
    double diskGb = 0;
    for (const auto& [shape, count] : pattern.counts) {
        lease = std::max(lease, m_shapes[shape].lease);
        diskGb += count * m_shapes[shape].job.diskGb;
    }
    const double nodes = nodesOf(pattern);
    const double statedNodes = pattern.counts.empty() ? 1 : m_shapes[pattern.counts.front().first].job.nodes;
    return nodes * m_bins[pattern.bin].cost(lease, diskGb * statedNodes / nodes);
}

double Bins::costOf(const Patterns& patterns) const
{
    double cost = 0;
    for (const auto& [pattern, count] : patterns) cost += count * costOf(pattern);
    return cost;
}

std::vector<double> Bins::costsByCredit(const Patterns& patterns) const
{
    std::vector<double> sums(m_problem.credits.size());
    for (const auto& [pattern, count] : patterns)
        if (const int credit = m_bins[pattern.bin].credit; credit >= 0) sums[credit] += count * costOf(pattern);
    return sums;
}

double Bins::valueOf(const Patterns& patterns) const
{
    return settle(costOf(patterns), costsByCredit(patterns), m_problem.credits).value;
}

double Bins::allocatedWatts(const Pattern& pattern) const
{
    const Bin& bin = m_bins[pattern.bin];
    double watts = 0;
    for (const auto& [shape, count] : pattern.counts)
        watts += count * sizeOf(m_shapes[shape].job, nodesOf(pattern), bin.powerClass, false).watts;
    return std::min(bin.room[Power], watts * m_ranking.policy.power.margin);
}

std::size_t exactShapeCount(const Workload& jobs, std::size_t most)
{
    std::set<decltype(samenessOf({}, 0))> shapes;
    for (auto job = jobs.begin(); job != jobs.end() && shapes.size() <= most; ++job)
        shapes.insert(samenessOf(*job, job->hours));
    return shapes.size();
}

} // namespace muster
