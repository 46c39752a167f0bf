#include "cli/policy_input.h"

#include "cli/table_reader.h"
#include "engine/policy/job_fields.h"
#include "engine/sizing/open_models.h"
#include "formats/demand/curve_file.h"
#include "formats/export_formats.h"
#include "formats/models/model_config.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/presets.h"
#include "formats/policy/rates_file.h"
#include "formats/tools/tool_formats.h"
#include "sources/source_client.h"

#include <QFileInfo>

namespace muster::cli {
namespace {

void takeModel(const Arguments& arguments, ModelUse& model)
{
    const std::string name = arguments.text("model");
    if (name.starts_with("hf:")) {
        SourceClient client;
        client.isOffline = arguments.has("offline");
        const FetchedModel fetched = QCoro::waitFor(client.fetchModel(name.substr(3), {}));
        if (!fetched.shape) refuse("{}", fetched.error);
        model.choose(fetched.name, fetched.shape);
    } else if (folded(name).ends_with(".json") ||
               (!findOpenModel(name) && QFileInfo(arguments.path("model")).isFile())) {
        const NamedModel read = readModelFile(arguments.path("model"));
        model.choose(read.name, read.shape);
    } else {
        model.choose(std::string(openModelNamed(name).name));
    }
}

void takeJobs(const Arguments& arguments, Policy& policy)
{
    policy.editDemand([](DemandKeys& keys) { keys.jobs = true; });
    const ToolFormat* format = toolFormatOfFile(arguments.path("workload"));
    // Owned machines are in no cloud's region, and a policy file says for itself what is kept the same.
    if (format && format->jobsShareFiles && !arguments.has("inventory") && !arguments.has("policy"))
        keepToOneRegion(policy);
}

/// The file gives the peak and the duration, unless they are set beside it.
void takeCurve(const Arguments& arguments, Policy& policy)
{
    const auto isSet = [&](std::string_view key) {
        return std::ranges::any_of(arguments.all("set"), [&](const QString& each) {
            return each.section(u'=', 0, 0).trimmed().toLower() == qs(key);
        });
    };
    const std::optional<double> peak = isSet(policy.traits().sizeKey) ? policy.traits().size : std::nullopt;
    const TableReader tables(arguments);
    std::string column = arguments.text("demand-column");
    if (const std::vector<std::string> columns = curveColumnsOf(arguments.path("demand"), tables.options());
        column.empty() && std::ranges::count(columns, policy.unitKey()) > 0)
        column = policy.unitKey();
    const CurveFile curve = readCurveFile(arguments.path("demand"), column, tables.options());
    if (!curve.unit.empty()) policy.editDemand([&](DemandKeys& keys) { keys.unit = curve.unit; });
    followCurve(policy, curve.amounts);
    if (peak) policy.resize(*peak);
    if (policy.hours == Policy().hours && !isSet("cost.hours"))
        policy.hours = static_cast<double>(curve.amounts.all().size());
}

} // namespace

Policy policyFrom(const Arguments& arguments, Policy policy)
{
    if (arguments.has("policy") && arguments.has("preset")) refuse("give --policy or --preset, not both");
    if (arguments.has("demand-column") && !arguments.has("demand")) refuse("--demand-column needs --demand");
    if (arguments.has("policy")) policy = readPolicyFile(arguments.path("policy"));
    if (arguments.has("preset")) policy = presetNamed(arguments.text("preset"));
    if (arguments.has("model")) takeModel(arguments, policy.speeds.model);
    if (arguments.has("rates"))
        std::ranges::copy(parseFile(arguments.path("rates"), parseRates, limits::policyBytes),
                          std::back_inserter(policy.speeds.rates));
    // `power` places its workload on the fleet that the policy gives.
    if (arguments.has("workload") && arguments.command() != "power") takeJobs(arguments, policy);
    if (arguments.has("launcher")) policy.launch.with = launcherNamed(folded(arguments.text("launcher")));
    for (const QString& assignment : arguments.all("set")) applyAssignment(policy, assignment.toStdString());
    if (arguments.has("demand")) takeCurve(arguments, policy);
    return policy;
}

} // namespace muster::cli
