#include "state/preferences.h"

#include "formats/io/qt_text.h"

#include <QSettings>

#include <map>

namespace muster {
namespace {

struct Place {
    /// Users' settings files hold these, so they never change.
    const char* key;
    /// Of a list of the latest.
    qsizetype length = 0;
};

const Place& placeOf(Preference preference)
{
    using enum Preference;
    static const std::map<Preference, Place> table = {
        {Theme, {"theme"}},
        {WindowGeometry, {"layout/window"}},
        {Splitter, {"splitters"}},
        {PanelHidden, {"hidden"}},
        {SectionOpen, {"sections"}},
        {Choice, {"choices"}},
        {Columns, {"columns"}},
        {SearchHistory, {"filters", 20}},
        {MarketSearchHistory, {"market_searches", 20}},
        {Folder, {"folder"}},
        {RecentPolicies, {"recent", 8}},
        {RecentFiles, {"recent_files", 8}},
        {Reopen, {"reopen"}},
        {AccountsFile, {"accounts"}},
        {ImportMapping, {"mappings"}},
        {ChosenSources, {"sources/chosen"}},
        {RowAllowance, {"sources/vast_rows"}},
        {KeepsPriceHistory, {"sources/history"}},
        {ExportFormat, {"export/format"}},
        {ExportOption, {"export"}},
    };
    return table.at(preference);
}

QString keyOf(Preference preference, const QString& which)
{
    return qs(placeOf(preference).key) + (which.isEmpty() ? QString() : u'/' + which);
}

} // namespace

QVariant remembered(Preference preference, const QString& which) { return QSettings().value(keyOf(preference, which)); }

void remember(Preference preference, const QVariant& value, const QString& which)
{
    QSettings().setValue(keyOf(preference, which), value);
}

void forget(Preference preference, const QString& which) { QSettings().remove(keyOf(preference, which)); }

void rememberLatest(Preference preference, const QString& entry, const QString& which)
{
    QStringList entries = remembered(preference, which).toStringList();
    entries.removeAll(entry);
    entries.prepend(entry);
    remember(preference, entries.mid(0, placeOf(preference).length), which);
}

} // namespace muster
