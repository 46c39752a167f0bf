add_executable(muster-cli
)
target_include_directories(muster-cli PRIVATE .)
target_link_libraries(muster-cli PRIVATE muster_sources)
target_precompile_headers(muster-cli PRIVATE <QDateTime> <QDir> <QJsonObject> <stop_token> <fmt/core.h>)

add_executable(muster window/main.cpp)
target_link_libraries(muster PRIVATE muster_ui)
