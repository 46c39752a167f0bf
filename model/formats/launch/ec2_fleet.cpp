#include "engine/base/error.h"
#include "engine/base/text.h"
#include "formats/io/json_writing.h"
#include "formats/launch/aws_pools.h"

#include <numeric>

namespace muster {
namespace {

// AWS's own limits for one fleet.
constexpr std::size_t mostOverrides = 300;
constexpr double mostCapacity = 10'000;
constexpr int mostTagLetters = 256;

QJsonObject overrideFor(const Plan& plan, Row row)
{
    QJsonObject choice = jsonObject({{"InstanceType", json(plan.table.text(field::InstanceType, row))}});
    if (const std::string_view zone = plan.table.text(field::Zone, row); !zone.empty())
        choice.insert(qs(isZoneId(zone) ? "AvailabilityZoneId" : "AvailabilityZone"), json(zone));
    return choice;
}

/// Gathers the requests of one launch.
class Requests {
public:
    Requests(const Plan& plan, const ExportOptions& options) : m_plan(plan), m_template(options.launchTemplate) {}

    std::vector<std::string>& notes() { return m_launch.notes; }

    void add(const Pool& pool, QJsonObject request, const QJsonArray& overrides)
    {
        const bool isInstant = request[u"Type"].toString() == u"instant";
        const QJsonObject launchTemplate =
            jsonObject({{"LaunchTemplateName", qs(templateFor(pool))}, {"Version", json("$Latest")}});
        request.insert(u"LaunchTemplateConfigs", QJsonArray{jsonObject({{"LaunchTemplateSpecification", launchTemplate},
                                                                        {"Overrides", overrides}})});
        // Only an instant fleet can tag its instances, and only the other kind can be found by its own tags.
        request.insert(
            u"TagSpecifications",
            QJsonArray{jsonObject({{"ResourceType", json(isInstant ? "instance" : "fleet")}, {"Tags", tagsOf(pool)}})});
        m_requests.push_back(request);
        if (isZoneId(m_plan.table.text(field::Zone, pool.row)))
            noteOnce(notes(), "Zone ids need a recent AWS CLI; an older one refuses AvailabilityZoneId.");

        const std::string ec2 = "aws ec2 --region " + shellWord(m_plan.table.text(field::Region, pool.row));
        const std::string find =
            isInstant
                ? fmt::format("{} describe-instances --filters Name=tag:muster-group,Values={} "
                              "Name=instance-state-name,Values=pending,running,stopping,stopped --query "
                              "\"Reservations[].Instances[].InstanceId\" --output text",
                              ec2, pool.name)
                : fmt::format("{} describe-fleets --filters Name=fleet-state,Values=submitted,active,modifying --query "
                              "\"Fleets[?Tags[?Value=='{}']].FleetId\" --output text",
                              ec2, pool.name);
        m_launch.steps.push_back(
            {pool, pool.name + ".json", jsonText(request),
             fmt::format(
                 "held=$({0})\nif [[ -n $held ]]; then echo \"{1} is there already.\"; else\n    {2} create-fleet "
                 "--cli-input-json file://{1}.json\nfi",
                 find, pool.name, ec2),
             fmt::format("{} | xargs -r {} {}", find, ec2,
                         isInstant ? "terminate-instances --instance-ids"
                                   : "delete-fleets --terminate-instances --fleet-ids")});
    }

    Exported finish()
    {
        if (isCluster(m_plan))
            notes().emplace_back(
                "For the fast network, the launch template must name a cluster placement group and have "
                "EFA interfaces; a request cannot.");
        Exported result = packaged(m_plan, m_launch);
        if (m_requests.size() > 1) {
            result.bytes.clear();
            for (const QJsonObject& request : m_requests)
                result.bytes += jsonText(request, QJsonDocument::Compact) + "\n";
        }
        for (const LaunchStep& step : m_launch.steps)
            result.notesForOneFile.push_back(fmt::format("{} is for the region {}, which the request cannot set.",
                                                         step.pool.name,
                                                         inQuotes(m_plan.table.text(field::Region, step.pool.row))));
        result.notesForOneFile.emplace_back(
            "Billing goes on after the planned hours, until you end what has the tag muster-group.");
        return result;
    }

private:
    /// An image boots on one architecture.
    std::string templateFor(const Pool& pool)
    {
        const auto isArm = [&](Row row) { return architectureOf(m_plan, row) == "arm64"; };
        const bool isApart = isArm(pool.row) && std::ranges::any_of(m_plan.picks, [&](const Pick& pick) {
                                 return m_plan.table.text(field::Provider, pick.row) == "aws" && !isArm(pick.row);
                             });
        std::string name = m_template + (isApart ? "-arm64" : "");
        noteOnce(notes(),
                 fmt::format("The launch template {} must exist in each region, and sets the {}image and the disk.",
                             inQuotes(name), isArm(pool.row) ? "Arm " : ""));
        return name;
    }

    static QJsonArray tagsOf(const Pool& pool)
    {
        QJsonArray tags;
        for (const auto& [key, value] : {std::pair{"muster-group", pool.name},
                                         {"muster-hours", shortNumber(pool.hours)},
                                         {"muster-jobs", pool.jobs}})
            if (!value.empty())
                tags.append(jsonObject({{"Key", json(key)}, {"Value", qs(value).left(mostTagLetters)}}));
        return tags;
    }

    const Plan& m_plan;
    std::string m_template;
    Launch m_launch{ec2Fleet, "aws"};
    std::vector<QJsonObject> m_requests;
};

/// A pool's request in the plan's unit.
class Weighing {
public:
    Weighing(const Plan& plan, const FlexiblePool& flexible) : m_plan(plan), m_pool(flexible.pool)
    {
        for (const Row row : flexible.choices) {
            if (isChosen(row)) continue;
            if (m_choices.size() < mostOverrides)
                m_choices.push_back(row);
            else if (plan.statusOf(row) == OfferStatus::Picked)
                refuse("an EC2 Fleet takes {} types and zones at most, and the plan has more", mostOverrides);
        }
        // A capacity is a whole number, so other units become thousandths of the pool.
        const double total = totalAt(plan, m_pool.places, plan.ranking->unit);
        m_isWhole = total <= mostCapacity &&
                    std::ranges::all_of(m_choices, [&](Row row) { return weightOf(row) == std::floor(weightOf(row)); });
        if (!m_isWhole) m_scale = 1000 / total;
    }

    double capacity(bool isSpot) const
    {
        const double planned = m_scale * totalAt(m_plan, placesIn(m_plan, m_pool, isSpot), m_plan.ranking->unit);
        // Rounded down, or the planned instances would fall just short and one more be launched.
        return planned > 0 ? std::max(1.0, exactFloor(planned)) : 0;
    }

    QJsonArray overrides() const
    {
        QJsonArray all;
        for (const Row row : m_choices) {
            QJsonObject choice = overrideFor(m_plan, row);
            choice.insert(u"WeightedCapacity", weightOf(row));
            choice.insert(u"Priority", static_cast<int>(all.size()));
            all.append(choice);
        }
        return all;
    }

    /// Every choice is open to both markets. All but the last instance could be of the dearest for its weight, and
    /// that one, which may pass the target, the dearest of all.
    double mostAdded(bool isSpot) const
    {
        const double target = capacity(isSpot);
        if (target == 0) return 0;
        const std::vector<Row> offers = offersFor(m_plan, m_pool, isSpot, [&](Row row) { return isChosen(row); });
        if (offers.size() < m_choices.size()) return unknown;
        double forWeight = 0;
        double forInstance = 0;
        auto step = static_cast<long>(m_isWhole ? target : 0);
        for (const Row row : offers) {
            const double weight =
                weightOf(*std::ranges::find_if(m_choices, [&](Row each) { return areAlike(each, row); }));
            forWeight = std::max(forWeight, m_plan.table.number(field::Cost, row) / weight);
            forInstance = std::max(forInstance, m_plan.table.number(field::Cost, row));
            if (m_isWhole) step = std::gcd(step, static_cast<long>(weight));
        }
        return (target - static_cast<double>(step)) * forWeight + forInstance -
               totalAt(m_plan, placesIn(m_plan, m_pool, isSpot), field::Cost);
    }

private:
    double weightOf(Row row) const { return m_scale * m_plan.table.number(m_plan.ranking->unit, row); }

    bool areAlike(Row left, Row right) const
    {
        const auto agree = [&](FieldId id) {
            return m_plan.table.column(id).code(left) == m_plan.table.column(id).code(right);
        };
        return agree(field::InstanceType) && agree(field::Zone);
    }

    bool isChosen(Row row) const
    {
        return std::ranges::any_of(m_choices, [&](Row each) { return areAlike(each, row); });
    }

    const Plan& m_plan;
    const Pool& m_pool;
    std::vector<Row> m_choices;
    double m_scale = 1;
    bool m_isWhole = true;
};

} // namespace

const Launcher ec2Fleet = {"EC2 Fleet", awsBarriers};

Exported ec2FleetJson(const Plan& plan, const ExportOptions& options)
{
    constexpr double mostAllOrNothing = 1000;
    Requests requests(plan, options);
    for (const Pool& pool : poolsOf(plan, ec2Fleet, requests.notes())) {
        QJsonObject request =
            jsonObject({{"Type", json("instant")},
                        {"TargetCapacitySpecification",
                         jsonObject({{"TotalTargetCapacity", pool.count},
                                     {"DefaultTargetCapacityType", json(plan.table.text(field::Market, pool.row))}})}});
        // Part of a cluster is of no use.
        if (isCluster(plan) && pool.count <= mostAllOrNothing)
            request.insert(qs(plan.snapshot().spot.contains(pool.row) ? "SpotOptions" : "OnDemandOptions"),
                           jsonObject({{"SingleAvailabilityZone", true},
                                       {"SingleInstanceType", true},
                                       {"MinTargetCapacity", pool.count}}));
        requests.add(pool, request, {overrideFor(plan, pool.row)});
    }
    requests.notes().emplace_back("A request that AWS cannot fill still succeeds, so read the Errors in each reply.");
    return requests.finish();
}

Exported flexibleEc2FleetJson(const Plan& plan, const ExportOptions& options)
{
    Requests requests(plan, options);
    double mostAdded = 0;
    for (const FlexiblePool& flexible : flexiblePoolsOf(plan, ec2Fleet, options.stop, requests.notes())) {
        const Weighing weighing(plan, flexible);
        const double onDemand = weighing.capacity(false);
        const double spot = weighing.capacity(true);
        requests.add(
            flexible.pool,
            jsonObject({{"Type", json("maintain")},
                        {"TargetCapacitySpecification",
                         jsonObject({{"TotalTargetCapacity", onDemand + spot},
                                     {"OnDemandTargetCapacity", onDemand},
                                     {"SpotTargetCapacity", spot},
                                     {"DefaultTargetCapacityType", json(spot > 0 ? "spot" : "on-demand")}})},
                        {"SpotOptions", jsonObject({{"AllocationStrategy", json("price-capacity-optimized")}})},
                        {"OnDemandOptions", jsonObject({{"AllocationStrategy", json("prioritized")}})}}),
            weighing.overrides());
        mostAdded += weighing.mostAdded(false) + weighing.mostAdded(true);
    }
    noteFallbacks(plan, mostAdded, requests.notes());
    requests.notes().emplace_back("The fleet replaces instances that end, so stop it by deleting the fleet itself.");
    return requests.finish();
}

} // namespace muster
