#pragma once

#include "cli/output.h"

#include <QCommandLineParser>

#include <optional>
#include <string>

namespace muster::cli {

/// The parsed command line. Refuses an unknown option, one that the command would ignore, and an output
/// that would overwrite an input.
class Arguments {
public:
    explicit Arguments(const QStringList& words);

    std::string command() const { return m_parser.positionalArguments().value(0).toStdString(); }
    QStringList files() const { return m_parser.positionalArguments().mid(1); }
    bool has(const char* option) const { return m_parser.isSet(QLatin1String(option)); }
    QString path(const char* option) const { return m_parser.value(QLatin1String(option)); }
    QStringList all(const char* option) const { return m_parser.values(QLatin1String(option)); }
    std::string text(const char* option) const { return path(option).toStdString(); }
    /// Refuses anything but a whole number from 1 to `most`.
    std::optional<int> count(const char* option, int most) const;

    /// Refuses a format other than table, json and csv.
    std::string plainFormat() const;
    /// `--format`, or else what `--output` ends in, or else "table".
    std::string format() const;
    /// `--output` ends in a slash, or is a folder already.
    bool writesFolder() const;
    /// What `--fail-on` lists. Refuses a code that no notice has, since it would never fail.
    std::vector<std::string> failingCodes() const;

private:
    QCommandLineParser m_parser;
};

} // namespace muster::cli
