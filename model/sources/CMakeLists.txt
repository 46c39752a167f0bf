add_library(muster_sources STATIC
)
target_link_libraries(muster_sources PUBLIC muster_formats QCoro6::Core PRIVATE Qt6::Concurrent CURL::libcurl qt6keychain)
target_precompile_headers(muster_sources PRIVATE
    <QDateTime> <QJsonArray> <QJsonDocument> <QJsonObject> <QUrl> <stop_token> <fmt/core.h> <simdjson.h>)
