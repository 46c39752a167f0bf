#pragma once

#include "engine/base/text.h"

#include <QDateTime>

namespace muster {

/// Empty for 0, which is an unknown time.
inline std::string isoTime(std::int64_t unixTime)
{
    return unixTime == 0 ? "" : QDateTime::fromSecsSinceEpoch(unixTime).toUTC().toString(Qt::ISODate).toStdString();
}

inline std::int64_t unixTime(const QString& iso)
{
    const QDateTime time = QDateTime::fromString(iso, Qt::ISODate);
    return time.isValid() ? time.toSecsSinceEpoch() : 0;
}

/// "40 s", "18 min", "5 h" or "3 days".
inline std::string durationText(std::int64_t seconds)
{
    if (seconds < 120) return std::to_string(std::max<std::int64_t>(0, seconds)) + " s";
    if (seconds < 7200) return std::to_string(seconds / 60) + " min";
    return seconds < 172'800 ? std::to_string(seconds / 3600) + " h" : std::to_string(seconds / 86'400) + " days";
}

inline std::string ageText(std::int64_t unixTime)
{
    return unixTime == 0 ? "of unknown age" : durationText(QDateTime::currentSecsSinceEpoch() - unixTime) + " old";
}

} // namespace muster
