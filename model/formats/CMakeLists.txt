add_library(muster_formats STATIC
)
target_include_directories(muster_formats PRIVATE ${PROJECT_SOURCE_DIR}/resources)
target_link_libraries(muster_formats
    PUBLIC muster_engine muster_resources Qt6::Core simdjson::simdjson
    PRIVATE ${CSV_LIBRARY} tomlplusplus::tomlplusplus yaml-cpp PkgConfig::xlsxwriter PkgConfig::zip)
target_precompile_headers(muster_formats PRIVATE
    <QDateTime> <QDir> <QJsonArray> <QJsonDocument> <QJsonObject> <stop_token> <fmt/core.h> <simdjson.h>)
