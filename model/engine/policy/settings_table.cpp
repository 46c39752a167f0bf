#include "engine/policy/settings.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/hardware/measured_rates.h"
#include "engine/policy/safeguards.h"

#include <algorithm>

namespace muster {
namespace {

/// Where a setting's value lives in a policy.
template <typename Value>
struct Place {
    std::function<Value(const Policy&)> read;
    std::function<void(Policy&, Value)> write;
};

template <typename Value>
Place<Value> at(Value Policy::*member)
{
    return {[=](const Policy& policy) { return policy.*member; },
            [=](Policy& policy, Value value) { policy.*member = std::move(value); }};
}

template <typename Group, typename Value>
Place<Value> at(Group Policy::*group, Value Group::*member)
{
    return {[=](const Policy& policy) { return policy.*group.*member; },
            [=](Policy& policy, Value value) { policy.*group.*member = std::move(value); }};
}

template <typename Value>
Place<Value> at(Value ModelUse::*member)
{
    return {[=](const Policy& policy) { return policy.speeds.model.*member; },
            [=](Policy& policy, Value value) { policy.speeds.model.*member = std::move(value); }};
}

/// The figures of another model must not go on under a new name.
Place<std::string> atModelName()
{
    return {[](const Policy& policy) { return policy.speeds.model.name; },
            [](Policy& policy, const std::string& name) {
                if (name != policy.speeds.model.name) policy.speeds.model.choose(name);
            }};
}

template <typename Value>
Place<Value> at(Value DemandKeys::*key)
{
    return {[=](const Policy& policy) { return policy.demandKeys().*key; },
            [=](Policy& policy, Value value) { policy.editDemand([&](DemandKeys& keys) { keys.*key = value; }); }};
}

Place<std::vector<std::string>> atSame()
{
    return {[](const Policy& policy) { return policy.same; }, &Policy::setSame};
}

template <typename Value>
SettingKind kindFor(const Setting& setting)
{
    const bool hasChoices = !setting.choices.empty();
    if constexpr (std::is_enum_v<Value>) return SettingKind::Choice;
    if constexpr (std::is_same_v<Value, bool>) return SettingKind::Flag;
    if constexpr (std::is_same_v<Value, int>) return SettingKind::WholeNumber;
    if constexpr (std::is_same_v<Value, std::string>)
        return hasChoices ? SettingKind::Choice : SettingKind::NumericField;
    if constexpr (std::is_same_v<Value, std::vector<std::string>>)
        return hasChoices ? SettingKind::ChoiceList : SettingKind::FieldList;
    return SettingKind::Number;
}

template <typename Value>
SettingValue settingValueOf(const Value& value, const std::vector<std::string>& choices)
{
    if constexpr (std::is_enum_v<Value>)
        return choices[static_cast<std::size_t>(value)];
    else if constexpr (std::is_same_v<Value, std::vector<std::string>>)
        return joined(value, ", ");
    else if constexpr (std::is_same_v<Value, std::optional<double>>)
        return value ? SettingValue(*value) : SettingValue();
    else if constexpr (std::is_same_v<Value, int>)
        return static_cast<double>(value);
    else
        return value;
}

template <typename Value>
Value memberValueOf(const SettingValue& value, const std::vector<std::string>& choices)
{
    if constexpr (std::is_enum_v<Value>) {
        return static_cast<Value>(std::ranges::find(choices, std::get<std::string>(value)) - choices.begin());
    } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
        const std::vector<std::string_view> names = split(std::get<std::string>(value), ", ");
        return {names.begin(), names.end()};
    } else if constexpr (std::is_same_v<Value, std::optional<double>>) {
        return std::holds_alternative<double>(value) ? Value(std::get<double>(value)) : std::nullopt;
    } else if constexpr (std::is_same_v<Value, int>) {
        return static_cast<int>(std::get<double>(value));
    } else {
        return std::get<Value>(value);
    }
}

/// `place` holds a `Value`, or a `Stated` one. `inForce` gives the value that holds, stated or not.
template <typename Value, typename Held>
Setting boundThrough(const Place<Held>& place, const std::function<Value(const Policy&)>& inForce, Setting setting)
{
    setting.kind = kindFor<Value>(setting);
    setting.isOptional = std::is_same_v<Value, std::optional<double>>;
    if (setting.unit == "x" || setting.unit.starts_with("$/")) setting.step = 0.05;
    const Held usual = place.read(Policy());
    setting.isStated = [=](const Policy& policy) { return place.read(policy) != usual; };
    setting.reset = [=](Policy& policy) { place.write(policy, usual); };
    setting.get = [=, choices = setting.choices](const Policy& policy) {
        return settingValueOf(inForce(policy), choices);
    };
    setting.store = [=, choices = setting.choices](Policy& policy, const SettingValue& value) {
        place.write(policy, Held(memberValueOf<Value>(value, choices)));
    };
    return setting;
}

template <typename Value>
Setting bound(const Place<Value>& place, Setting setting)
{
    return boundThrough(place, place.read, std::move(setting));
}

/// For a setting whose default depends on the rest of the policy.
template <typename Value, typename Reader>
Setting bound(const Place<Stated<Value>>& place, Reader inForce, Setting setting)
{
    return boundThrough<Value>(place, inForce, std::move(setting));
}

Setting share(Setting setting)
{
    setting.isShare = true;
    setting.step = 0.05;
    return setting;
}

Setting freeText(const char* example, Setting setting)
{
    setting.kind = SettingKind::Text;
    setting.whenUnset = example;
    return setting;
}

std::vector<std::string> tableChoices()
{
    std::vector<std::string> names = rateTableNames();
    names.insert(names.begin(), Speeds().table);
    return names;
}

Setting unsetMeans(const char* text, Setting setting)
{
    setting.whenUnset = text;
    return setting;
}

Setting choice(const char* key, const char* label, const char* help, std::vector<std::string> names)
{
    return {.key = key, .label = label, .help = help, .choices = std::move(names)};
}

} // namespace

const std::vector<Setting>& settings()
{
    constexpr double gigabytes = 1e7;
    constexpr double rate = 1e4;
    using P = Policy;
    static const std::vector<Setting> table = {
        unsetMeans("1", bound(at(&DemandKeys::need),
                              {"fleet.need", "Need", "", "How many of the unit the fleet must reach; 1 where unset",
                               0.001, limits::need})),
        bound(at(&DemandKeys::unit),
              {"fleet.unit", "Unit", "", "What need counts: instances, gpus or any numeric field"}),
        unsetMeans("such as site, gpu",
                   bound(atSame(),
                         {"fleet.same", "Same", "",
                          "Fields in which the whole fleet must agree, such as site, gpu. Muster chooses the values"})),
        bound(at(&P::countRunning),
              choice("fleet.count_running", "Already running",
                     "All running instances count toward the need, or only those that keep the constraints",
                     {"all", "matching"})),
        bound(at(&P::goal),
              choice("fleet.goal", "Goal",
                     "The cheapest fleet, the most of the unit within the limits, or a batch's soonest finish",
                     {"cheapest", "most", "soonest"})),
        bound(at(&P::method), choice("fleet.method", "Method", "Prove the best fleet, or walk down the ranks",
                                     {"optimal", "cheapest-first"})),
        bound(at(&P::maxPerHost), {"fleet.max_per_host", "Per host", "",
                                   "The most instances from one host; 0 is no limit", 0, limits::need}),
        bound(at(&P::budget),
              {"fleet.budget", "Budget", "$",
               "The most that you pay for the picks over the whole lease, after credit and with tax", 0, 1e12}),
        bound(at(&P::priceFactor), {"fleet.price_factor", "Price band", "x",
                                    "Reject what costs more per unit than this multiple of the cheapest", 0, 1e6}),
        bound(at(&P::timeLimit),
              {"fleet.time_limit", "Time limit", "s", "How long the optimiser may look for a proof", 0, 86400}),
        bound(at(&P::allow),
              choice("require.allow", "Allow",
                     "The safeguards to lift, so that the offers that they keep out can be picked", allowableNames())),
        bound(at(&DemandKeys::amount),
              {"work.amount", "Work", "",
               "A batch: this much work, by the deadline. Muster chooses models, count and lease", 0.001, 1e15}),
        bound(at(&DemandKeys::deadlineHours),
              {"work.deadline_hours", "Deadline", "h",
               "When a batch or a list of jobs must be done; with one, jobs may wait for each other", 0.001, 1e6}),
        bound(at(&DemandKeys::perSecond),
              {"work.per_second", "Load", "", "A service: this load, for the lease", 0.000001, 1e11}),
        freeText("such as audio hours",
                 bound(at(&P::speeds, &Speeds::workName),
                       {"work.name", "Counted in", "", "What the work is counted in, such as audio hours"})),
        bound(at(&P::speeds, &Speeds::table),
              choice("work.table", "Measured rates", "Rates that others have measured; your own come first",
                     tableChoices())),
        bound(at(&P::speeds, &Speeds::estimate),
              choice("work.estimate", "Other GPUs",
                     "Estimate rates for other cards from their specifications: typically 10 to 35% off",
                     {"none", "batched", "single-stream"})),
        bound(at(&DemandKeys::jobs), {"work.jobs", "Plan the list of jobs", "",
                                      "Choose machines for the workload's jobs, in place of a need"}),
        unsetMeans("auto", bound(at(&DemandKeys::stepHours),
                                 {"work.step_hours", "Step", "h", "A batch tries each lease that is a multiple of this",
                                  0.001, 1e6})),
        bound(at(&DemandKeys::startMinutes),
              {"work.start_minutes", "Start", "min",
               "How long an instance rented for a batch, for jobs or for a curve's peak is billed before it works", 0,
               1e6}),
        share(bound(
            at(&DemandKeys::headroom),
            [](const P& policy) { return policy.demandKeys().headroom.value_or(policy.traits().headroom); },
            {"work.headroom", "Headroom", "",
             "What a service adds to its load, a fifth by default, or a batch to its finish time, a tenth; 0.2 is 20%",
             0, 100})),
        bound(at(&DemandKeys::dataGb),
              {"work.data_gb", "All data", "GB",
               "A batch's whole input, split among the fleet and streamed while it works", 0, 1e9}),
        bound(at(&DemandKeys::resultsGb),
              {"work.results_gb", "All results", "GB", "A batch's whole output, split among the fleet", 0, 1e9}),
        bound(at(&DemandKeys::packing),
              choice("work.packing", "Packing", "Whether jobs share instances, or each has one to itself while it runs",
                     {"shared", "one-each"})),
        bound(at(&DemandKeys::reserveVcpus),
              {"work.reserve_vcpus", "Keep vCPUs", "", "Kept back from jobs on each instance", 0, 1e6}),
        bound(at(&DemandKeys::reserveRamGb),
              {"work.reserve_ram_gb", "Keep RAM", "GB", "Kept back from jobs on each instance", 0, 1e6}),
        bound(at(&DemandKeys::maxJobs),
              {"work.max_jobs", "Jobs at once", "", "The most jobs at once on an instance, as Kubernetes limits pods",
               1, limits::jobs}),
        bound(at(&DemandKeys::sharesGpus),
              {"work.share_gpus", "Jobs share GPUs", "",
               "A fraction of a GPU rounds up to an eighth, a quarter or a half, and not to a whole card"}),

        freeText("such as qwen3-32b",
                 bound(atModelName(), {"model.name", "Model", "",
                                       "A built-in open model, from which Muster works out memory and speed"})),
        bound(at(&ModelUse::task),
              choice("model.task", "Task", "Run prompts through the model, or fine-tune it by LoRA, QLoRA or in full",
                     {"serve", "lora", "qlora", "full"})),
        bound(at(&ModelUse::weights), choice("model.weights", "Precision", "The format of the weights",
                                             {precisionNames.begin(), precisionNames.end()})),
        bound(at(&ModelUse::cache),
              choice("model.cache", "Cache", "The format of the attention cache", {"bf16", "fp8"})),
        bound(at(&ModelUse::inputTokens), {"model.input_tokens", "Tokens in", "", "Of an average request", 1, 1e8}),
        bound(at(&ModelUse::outputTokens), {"model.output_tokens", "Tokens out", "", "Of an average reply", 1, 1e8}),
        bound(at(&ModelUse::statedContextTokens), [](const P& policy) { return policy.speeds.model.contextTokens(); },
              {"model.context_tokens", "Longest request", "",
               "The tokens of the longest request with its reply, which must fit; by default an average one's", 2,
               2e8}),
        bound(at(&ModelUse::statedTokenMs), &P::tokenMs,
              {"model.token_ms", "Latency", "ms",
               "The most time between output tokens; by default 50 ms for a service, and none for a batch", 0.1, 1e6}),
        unsetMeans("the best",
                   bound(at(&ModelUse::cards),
                         {"model.cards", "GPUs a replica", "",
                          "The cards of one replica: 1, 2, 4 or 8. In training, those of the whole run", 1, 4096})),
        bound(at(&ModelUse::concurrency), {"model.concurrency", "Requests at once", "",
                                           "The most requests at once in a replica; 0 is no limit", 0, 1e6}),
        bound(at(&ModelUse::sequenceTokens),
              {"model.sequence_tokens", "Sequence", "", "The tokens of one sequence in training", 1, 1e8}),
        bound(at(&ModelUse::apiInputPrice), {"model.api_input_price", "API price in", "$",
                                             "For a million tokens at a token API, to compare with", 0, rate}),
        bound(at(&ModelUse::apiOutputPrice),
              {"model.api_output_price", "API price out", "$", "For a million output tokens at that API", 0, rate}),

        bound(at(&DemandKeys::base), {"demand.base", "Base", "", "The need or the load outside the peaks", 0, 1e11}),
        bound(at(&DemandKeys::peakHours),
              {"demand.peak_hours", "Peak lasts", "h",
               "For how long the whole need or load holds, at the start of each period", 0.001, 1e6}),
        bound(at(&DemandKeys::periodHours),
              {"demand.period_hours", "Period", "h", "From one peak to the next", 1, 1e6}),

        bound(at(&P::hours), {"cost.hours", "Duration", "h", "How long the fleet works", 0.001, 1e6}),
        bound(at(&P::footprint, &Footprint::imageGb),
              {"cost.image_gb", "Image", "GB", "The image that each instance pulls", 0, gigabytes}),
        bound(at(&P::footprint, &Footprint::downloadGb),
              {"cost.download_gb", "Download", "GB", "Data into each instance", 0, gigabytes}),
        bound(at(&P::footprint, &Footprint::uploadGb),
              {"cost.upload_gb", "Upload", "GB", "Data out of each instance", 0, gigabytes}),
        bound(at(&P::footprint, &Footprint::statedDiskGb), &P::diskGb,
              {"cost.disk_gb", "Disk", "GB",
               "Disk for each instance, beside a model's weights; by default the image plus the download, and at least "
               "40 GB with a model",
               0, gigabytes}),
        bound(at(&P::footprint, &Footprint::billSetupTime),
              {"cost.bill_setup_time", "Count download time", "",
               "Add the time that the image and data take to arrive to the bill and the finish time"}),
        share(bound(at(&P::footprint, &Footprint::bidMarkup),
                    {"cost.bid_markup", "Bid markup", "",
                     "Bid and pay this fraction above a marketplace's least bid; 0.2 is 20%", 0, 100})),
        bound(at(&P::footprint, &Footprint::electricityPrice),
              {"cost.electricity_price", "Electricity", "$/kWh", "For owned machines only", 0, rate}),
        bound(at(&P::footprint, &Footprint::providerPrices),
              {"cost.provider_prices", "Providers' disk and traffic prices", "",
               "Where an offer states none, take them from Muster's dated table before assuming any. It also has least "
               "disks, usual commitment discounts, and Google's local SSD and sustained use"}),
        bound(at(&P::footprint, &Footprint::assumeDiskPrice),
              {"cost.assume_disk_price", "Assume disk", "$/GB-mo",
               "For offers that state no disk price; their cost is an estimate", 0, rate}),
        bound(at(&P::footprint, &Footprint::assumeDownloadPrice), {"cost.assume_download_price", "Assume down", "$/GB",
                                                                   "For offers that state no download price", 0, rate}),
        bound(at(&P::footprint, &Footprint::assumeUploadPrice),
              {"cost.assume_upload_price", "Assume up", "$/GB", "For offers that state no upload price", 0, rate}),
        bound(at(&P::footprint, &Footprint::assumeDownloadMbps),
              {"cost.assume_download_mbps", "Assume link", "Mbit/s", "For offers that state no download speed", 0.001,
               1e7}),
        freeText(
            "such as provider = aws",
            bound(at(&P::footprint, &Footprint::dataAt),
                  {"cost.data_at", "Data is at", "",
                   "A query for the offers that are beside your data. All others pay for the data that leaves there"})),
        bound(at(&P::footprint, &Footprint::dataOutPrice),
              {"cost.data_out_price", "Data out", "$/GB", "What your data's storage charges for a GB that leaves it", 0,
               rate}),
        bound(at(&P::risk, &Risk::isPriced),
              {"risk.enabled", "Price interruptions", "",
               "Add the expected restarts to the cost and time of instances that can be lost"}),
        bound(at(&P::risk, &Risk::statedSpotLifeHours), &P::spotLifeHours,
              {"risk.assume_spot_life_hours", "Spot lasts", "h",
               "Mean running time between interruptions, for spot offers that state none; in a cluster, until any node "
               "is lost, and 3 by default",
               0.001, 1e6}),
        bound(at(&P::risk, &Risk::restartMinutes), {"risk.restart_minutes", "Restart takes", "min",
                                                    "From a loss until work goes on, beyond the set-up time", 0, 1e6}),
        bound(at(&P::risk, &Risk::statedCheckpoints), &P::hasCheckpoints,
              {"risk.checkpoints", "Work is saved", "",
               "Without checkpoints, each interruption loses all the work so far; off by default for a list of jobs"}),
        bound(at(&P::risk, &Risk::statedCheckpointMinutes), &P::checkpointMinutes,
              {"risk.checkpoint_minutes", "Saving takes", "min",
               "The time to write one checkpoint; 0 where work is saved as it goes, and 5 by default in a cluster", 0,
               1e6}),
        share(bound(at(&P::tail, &Tail::drop),
                    {"tail.drop", "Drop share", "",
                     "The cheapest share of each GPU model's machines to drop; 0.3 is 30%", 0, 1})),
        share(bound(at(&P::tail, &Tail::belowMedian),
                    {"tail.below_median", "Below median", "x",
                     "Also drop machines under this multiple of their model's median price", 0, 1})),
        bound(at(&P::tail, &Tail::basis),
              choice("tail.basis", "Basis",
                     "Compare listed prices across the market, or whole bills among offers that pass",
                     {"market", "bill"})),
        bound(at(&P::launch, &LaunchSettings::with),
              choice("launch.with", "Launcher", "The tool that will rent the fleet. The plan keeps to what it can rent",
                     {launcherKeys.begin(), launcherKeys.end()})),
        freeText("such as pytorch/pytorch",
                 bound(at(&P::launch, &LaunchSettings::image),
                       {"launch.image", "Container", "", "The container image in which the command runs"})),
        freeText("such as python train.py",
                 bound(at(&P::launch, &LaunchSettings::command),
                       {"launch.command", "Command", "",
                        "What each rented machine runs, in Bash. A served model starts vLLM by default"})),
        bound(at(&P::launch, &LaunchSettings::whenDone),
              choice("launch.when_done", "When done",
                     "When its command ends, a machine stops and keeps its disk, is destroyed, or keeps running",
                     {"stop", "destroy", "keep"})),
        bound(at(&P::launch, &LaunchSettings::maxHours),
              {"launch.max_hours", "Hard limit", "h",
               "Ends each machine's work after this long, even if it is unfinished", 0.02, 1e5}),

        bound(at(&P::speedField), {"speed.field", "Speed from", "", "The field that measures speed"}),
        bound(at(&P::speedClasses), {"speed.classes", "Classes", "", "How many size classes to make", 1, 100}),
        share(bound(at(&P::power, &PowerRules::margin),
                    {"power.margin", "Margin", "", "The share of its watts that a job is allocated", 0.001, 1})),
        share(bound(
            at(&P::power, &PowerRules::threshold),
            {"power.threshold", "Threshold", "", "A job starves with less than this share of its watts", 0.001, 1})),
        bound(at(&P::power, &PowerRules::window),
              {"power.window", "Window", "", "How many launches the cluster cap averages", 1, limits::jobs}),
        bound(at(&P::power, &PowerRules::order),
              choice("power.order", "Order", "Launch jobs as listed, or by ascending watts", {"arrival", "ranked"})),
        bound(
            at(&P::power, &PowerRules::jobWatts),
            {"power.job_watts", "Job power", "W", "Reject machines on which a job of this size would starve", 0, 1e9}),
    };
    return table;
}

} // namespace muster
