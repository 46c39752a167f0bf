#pragma once

#include "formats/io/json_writing.h"
#include "sources/providers/providers.h"

namespace muster {

inline constexpr int rowsPerReply = 512;

inline QJsonObject condition(std::string_view op, const QJsonValue& value) { return jsonObject({{op, value}}); }

/// A search for rentable offers of one type, to which filters can be added.
QJsonObject searchBody(std::string_view type, int limit, const Policy& policy);

struct SearchReply {
    Source source;
    int rows = 0;
    std::map<std::string, int> rowsByName;
    std::vector<double> totals;
};

SearchReply search(Connection& connection, const QJsonObject& body);

/// A slice's id changes between requests, so a later reply's slice replaces an earlier one's.
Source merged(const std::vector<Source>& replies);

} // namespace muster
