#pragma once

#include "engine/base/text.h"
#include "formats/export_formats.h"
#include "formats/policy/policy_toml.h"
#include "formats/power/workload_file.h"
#include "support/fixtures.h"

#include <QDir>

namespace muster::test {

inline constexpr std::string_view awkward = "=x \"q\" 'p' $(touch hacked) `touch hacked` <b>&\n# y: z\\";

inline std::string awkwardCell() { return "\"" + qs(awkward).replace(u'"', qs("\"\"")).toStdString() + "\""; }

inline Exported exported(std::string_view format, const Plan& plan)
{
    return exportFormat(format).write(plan, {.image = format == "vast" ? "my image" : ""});
}

inline PlanPtr planWith(std::string_view offers, std::string_view policy, std::string_view jobs,
                        const Accounts& accounts = {})
{
    return makePlan(makeSnapshot({offersFrom(offers)}, nullptr,
                                 jobs.empty() ? Workload() : parseWorkload(std::string(jobs)), accounts),
                    plainPolicy(policy, !jobs.empty()));
}

inline PlanPtr keptTo(Launcher launcher, const Plan& plan)
{
    Policy policy = plan.policy();
    policy.launch.with = launcher;
    return makePlan(plan.snapshotPtr(), policy);
}

/// Runs a script with `tools` first on its path, and none of the caller's credentials.
inline Finished runWithStandIns(const QString& tools, const QStringList& command, std::string_view answer)
{
    for (const QFileInfo& tool :
         QDir(tools).entryInfoList({qs("aws"), qs("dstack"), qs("kubectl"), qs("sky"), qs("vastai")}))
        if (!tool.isExecutable()) qFatal("a stand-in cannot run, so the real tool would");
    return run(qs("env"),
               QStringList{qs("-i"), qs("HOME=") + scratch(""), qs("LC_ALL=C.UTF-8"),
                           qs("PATH=") + tools + qs(":/usr/bin:/bin")} +
                   command,
               answer);
}

/// One word of each line that starts so.
inline std::string wordsIn(std::string_view file, std::string_view start, std::size_t place)
{
    const std::string text = contentOf(scratch(file));
    std::vector<std::string> words;
    for (const std::string_view line : split(text, "\n"))
        if (line.starts_with(start)) words.emplace_back(split(line, " ").at(place));
    return joined(words, " ");
}

/// Runs the folder's script with stand-ins for the tools. Each prints the file `held` where it is asked what is there,
/// and notes any other call in `calls`.
inline Finished runFolder(const Exported& result, const QStringList& words, std::string_view answer,
                          const QStringList& settings = {})
{
    writeOutputs(outputsIn(scratch("out dir"), result.files), scratch("out dir"));
    for (const std::string tool : {"sky", "dstack", "aws", "kubectl"}) {
        const QString path = written("tools/" + tool, R"sh(#!/bin/sh
case $* in
*PrivateIpAddress*) exec echo 10.0.0.7 ;;
*describe-launch-template*) exec echo {} ;;
*describe-* | status* | *"get "*) exec cat ../held ;;
*create-fleet*) echo '"i-1" "i-2" "i-3"' ;;
esac
printf '%s\n' "$(printf '%s' "${0##*/} $*" | tr -s '\n ' ' ')" >>../calls
)sh");
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }
    written("calls", "");
    return runWithStandIns(scratch("tools"), settings + QStringList{scratch("out dir/launch.sh")} + words, answer);
}

/// Calls that are made side by side come in any order.
inline std::string sortedWords(const std::string& text)
{
    const std::vector<std::string_view> words = split(text, " ");
    std::vector<std::string> sorted(words.begin(), words.end());
    std::ranges::sort(sorted);
    return joined(sorted, " ");
}

inline PlanPtr awkwardPlan()
{
    return planFor(fmt::format("id,provider,price,gpu,gpus,instance_type,region,kind,stock\n1,vast,1,{0},1,,,,\n2,"
                               "vast,5,{0},1,,,,\n{0},aws,2,{0},1,{0},us-east-1,catalog,1\n{0},vast,3,,1,,,,\n",
                               awkwardCell()),
                   "fleet.need = 3\nrule = [{name = '$(touch hacked)</td>', at_most = 9}]");
}

/// In euros, with half off at two providers.
inline Accounts euroAccounts()
{
    return {.currency = "EUR",
            .rates = {{"EUR", 2}},
            .list = {{.provider = "vast", .discount = 0.5}, {.provider = "aws", .discount = 0.5}}};
}

} // namespace muster::test
