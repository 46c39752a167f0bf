#include "formats/tools/tool_formats.h"

#include "formats/tools/itp_trace.h"
#include "formats/tools/readers.h"

#include <QFileInfo>
#include <QStringDecoder>

namespace muster {
namespace {

constexpr std::size_t judgedBytes = 1 << 18;

} // namespace

bool ToolFormat::fills(ImportKind kind) const { return std::ranges::count(kinds, kind) > 0; }

ToolTable ToolFormat::table(std::string_view text, ImportKind kind, const std::stop_token& stop) const
{
    if (!fills(kind)) refuse("it lists {}; give it with --{}, or drop it on the window", title, kindKey(kinds.front()));
    ToolRows rows(kind, stop);
    read(text, rows);
    return std::move(rows).finish();
}

std::span<const ToolFormat> toolFormats()
{
    using enum ImportKind;
    // The first that recognises a text reads it.
    static const std::vector<ToolFormat> all = {
        {"Slurm jobs", sacctCommand, {Workload}, isSacct, readSacct},
        {"Nextflow tasks", nextflowCommand, {Workload}, isNextflowTrace, readNextflowTrace, true},
        {"ITP jobs", "", {Workload}, isItpTrace, readItpTrace},
        {"Kubernetes pods", "kubectl get pods -A -o json > pods.json", {Workload}, isPodList, readPodList},
        {"Slurm nodes", sinfoCommand, {Inventory}, isSinfo, readSinfo},
        {"AWS instances", "aws ec2 describe-instances --output json > aws.json", {Running}, isAwsList, readAwsList},
        {"Google Cloud instances", gcloudCommand, {Running}, isGcloudList, readGcloudList},
        {"Azure machines", azureCommand, {Running}, isAzureList, readAzureList},
        {"Kubernetes nodes", "kubectl get nodes -o json > nodes.json", {Inventory, Running}, isNodeList, readNodeList},
        {"Arvados instance types", "arvados-server config-dump > arvados.yml", {Offers}, isArvados, readArvados},
    };
    return all;
}

const ToolFormat* toolFormatOf(std::string_view bytes)
{
    const QByteArrayView start(bytes.data(), static_cast<qsizetype>(std::min(bytes.size(), judgedBytes)));
    QStringDecoder decode(QStringConverter::encodingForData(start).value_or(QStringConverter::Utf8));
    const std::string head = QString(decode(start)).toStdString();
    for (const ToolFormat& format : toolFormats())
        if (format.recognises(head)) return &format;
    return nullptr;
}

const ToolFormat* toolFormatOfFile(const QString& path)
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) return nullptr;
    return toolFormatOf(file.read(judgedBytes).toStdString());
}

} // namespace muster
