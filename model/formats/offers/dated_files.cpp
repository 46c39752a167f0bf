#include "formats/offers/dated_files.h"

#include "formats/io/qt_text.h"

#include <QDateTime>
#include <QFileInfo>
#include <QRegularExpression>
#include <QTimeZone>

namespace muster {

void dateByPath(SourceInfo& source, const QFileInfo& file)
{
    if (source.time != 0 || source.offers == 0) return;
    static const QRegularExpression pattern(qs(R"((?<!\d)(20\d\d)([-_]?)(\d\d)\2(\d\d)(?!\d))"));
    const QStringList path = file.absoluteFilePath().split(u'/');
    for (qsizetype up = 1; up <= std::min<qsizetype>(3, path.size()); ++up) {
        const QString& part = path[path.size() - up];
        const QRegularExpressionMatch match = pattern.match(part);
        const QDate date(match.captured(1).toInt(), match.captured(3).toInt(), match.captured(4).toInt());
        // A date to come is when a quote ends, not when it was made.
        if (!date.isValid() || date > QDate::currentDate() || (up > 1 && match.captured() != part)) continue;
        source.time = date.startOfDay(QTimeZone::utc()).toSecsSinceEpoch();
        source.series =
            qs(source.name).replace(match.captured() + u'/', QString()).replace(pattern, qs("*")).toStdString();
        if (!qs(source.name).contains(match.captured())) source.name = part.toStdString() + "/" + source.name;
        return;
    }
}

} // namespace muster
