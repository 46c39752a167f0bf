muster_layer(muster_engine SHARED engine)
set_target_properties(muster_engine PROPERTIES OUTPUT_NAME muster EXPORT_NAME Engine VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(muster_engine
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/resources)
target_compile_features(muster_engine INTERFACE cxx_std_17)
target_compile_definitions(muster_engine PUBLIC $<BUILD_INTERFACE:MUSTER_VERSION="${PROJECT_VERSION}">)
target_link_libraries(muster_engine
    PUBLIC "$<BUILD_INTERFACE:fmt::fmt;FastFloat::fast_float;absl::flat_hash_map;absl::flat_hash_set>"
    PRIVATE ${GLPK_LIBRARY} PkgConfig::utf8proc)
target_link_options(muster_engine PRIVATE LINKER:-Bsymbolic-functions)
target_precompile_headers(muster_engine PRIVATE <algorithm> <cmath> <functional> <map> <memory> <numeric> <optional> <stop_token> <string> <unordered_map> <vector> <fmt/core.h> <absl/container/flat_hash_map.h>)

muster_layer(muster_formats STATIC formats)
target_include_directories(muster_formats PRIVATE ${PROJECT_SOURCE_DIR}/resources)
target_link_libraries(muster_formats
    PUBLIC muster_engine muster_resources Qt6::Core simdjson::simdjson
    PRIVATE ${CSV_LIBRARY} tomlplusplus::tomlplusplus yaml-cpp PkgConfig::xlsxwriter PkgConfig::zip)
target_precompile_headers(muster_formats PRIVATE <QDateTime> <QDir> <QJsonArray> <QJsonDocument> <QJsonObject> <stop_token> <fmt/core.h> <simdjson.h>)

muster_layer(muster_sources STATIC sources)
target_link_libraries(muster_sources PUBLIC muster_formats QCoro6::Core PRIVATE Qt6::Concurrent CURL::libcurl qt6keychain)
target_precompile_headers(muster_sources PRIVATE <QDateTime> <QJsonArray> <QJsonDocument> <QJsonObject> <QUrl> <stop_token> <fmt/core.h> <simdjson.h>)

muster_layer(muster_state STATIC state)
set_target_properties(muster_state PROPERTIES AUTOMOC ON)
target_link_libraries(muster_state PUBLIC muster_sources Qt6::Gui PRIVATE Qt6::Concurrent)
target_precompile_headers(muster_state PRIVATE <QAbstractTableModel> <QJsonObject> <QTimer> <QUndoStack> <stop_token> <fmt/core.h>)
