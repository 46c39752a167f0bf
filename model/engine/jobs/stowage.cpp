#include "engine/jobs/stowage.h"

#include "engine/base/error.h"

namespace muster {
namespace {

Pattern with(Pattern pattern, int shape, double count)
{
    const auto place = std::ranges::lower_bound(pattern.counts, std::pair(shape, 0.0));
    if (place != pattern.counts.end() && place->first == shape)
        place->second += count;
    else
        pattern.counts.emplace(place, shape, count);
    return pattern;
}

} // namespace

Stowage::Stowage(const Bins& bins) : m_bins(&bins), m_used(bins.all().size())
{
    for (const Shape& shape : bins.shapes()) m_left.push_back(shape.job.count);
}

bool Stowage::isComplete() const { return std::ranges::count(m_left, 0) == std::ssize(m_left); }

double Stowage::sum(Limit limit) const
{
    return m_bins->problem().setOf(limit).startingSumOf(limit.group) + (m_sums.contains(limit) ? m_sums.at(limit) : 0);
}

double Stowage::roomFor(const Pattern& pattern) const
{
    double most = pattern.counts.empty() ? 0 : stockLeft(pattern.bin);
    for (const auto& [shape, count] : pattern.counts) most = std::min(most, std::floor(m_left[shape] / count));
    m_bins->forEachTerm(pattern, [&](Limit limit, double amount) {
        const LimitSet& set = m_bins->problem().setOf(limit);
        if (amount > 0 && set.upper < unlimited && !set.isLinked())
            most = std::min(most, exactFloor((set.upperOf(limit.group) - sum(limit)) / amount));
    });
    return std::max(0.0, most);
}

Pattern Stowage::trimmed(Pattern pattern) const
{
    for (auto& [shape, count] : pattern.counts) count = std::min(count, m_left[shape]);
    std::erase_if(pattern.counts, [](const auto& each) { return each.second == 0; });
    return pattern;
}

void Stowage::add(const Pattern& pattern, double count)
{
    if (count == 0) return;
    for (const auto& [shape, jobs] : pattern.counts) m_left[shape] -= count * jobs;
    m_used[pattern.bin] += count;
    m_bins->forEachTerm(pattern, [&](Limit limit, double amount) { m_sums[limit] += count * amount; });
    if ((m_patterns[pattern] += count) == 0) m_patterns.erase(pattern);
}

void Stowage::topUp(int shape)
{
    std::vector<std::pair<Pattern, double>> open;
    const double hours = m_bins->shapes()[shape].job.hours;
    for (const auto& each : m_patterns) {
        const Bin& bin = m_bins->all()[each.first.bin];
        const std::optional<Item> item = m_bins->itemFor(bin, shape);
        if (!item) continue;
        Space space{bin.room};
        double leased = 0;
        for (const auto& [other, count] : each.first.counts) {
            space = space.with(m_bins->itemFor(bin, other).value_or(Item()), count);
            leased = std::max(leased, m_bins->shapes()[other].job.hours);
        }
        if (const double room = space.roomFor(*item); room > 0 && leased >= hours) open.emplace_back(each.first, room);
    }
    for (const auto& [pattern, room] : open)
        while (m_left[shape] > 0 && m_patterns.contains(pattern)) {
            const double more = std::min(room, m_left[shape]);
            const double tried = std::min(m_patterns[pattern], std::floor(m_left[shape] / more));
            const Pattern fuller = with(pattern, shape, more);
            add(pattern, -tried);
            const double done = roomFor(fuller) >= tried ? tried : 0;
            add(fuller, done);
            add(pattern, tried - done);
            if (done == 0) break;
        }
}

void Stowage::openFor(int shape)
{
    const Job& job = m_bins->shapes()[shape].job;
    std::vector<std::tuple<double, int, double>> choices;
    for (int bin = 0; m_left[shape] > 0 && bin < m_bins->size(); ++bin)
        if (const auto item = m_bins->itemFor(m_bins->all()[bin], shape))
            choices.emplace_back(nanoDollars(m_bins->all()[bin].cost(m_bins->shapes()[shape].lease, job.diskGb)), bin,
                                 item->most);
    std::ranges::sort(choices);
    for (const auto& [cost, bin, most] : choices)
        for (double each = std::min(most, m_left[shape]); each > 0 && stockLeft(bin) > 0;) {
            const Pattern pattern{bin, {{shape, each}}};
            const double count = roomFor(pattern);
            add(pattern, count);
            each = std::min(count > 0 ? each : std::floor(each / 2), m_left[shape]);
        }
}

void Stowage::fillByFirstFit(const std::stop_token& stop)
{
    std::vector<int> order(m_left.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int shape) {
        const Job& job = m_bins->shapes()[shape].job;
        return std::tuple(job.hours, job.wholeGpus(), job.vcpus, job.ramGb, job.watts);
    });
    for (const int shape : order) {
        throwIfStopped(stop);
        if (m_left[shape] > 0) topUp(shape);
        openFor(shape);
    }
}

} // namespace muster
