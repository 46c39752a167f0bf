add_library(muster_state STATIC
)
set_target_properties(muster_state PROPERTIES AUTOMOC ON)
target_link_libraries(muster_state PUBLIC muster_sources Qt6::Gui PRIVATE Qt6::Concurrent)
target_precompile_headers(muster_state PRIVATE
    <QAbstractTableModel> <QJsonObject> <QTimer> <QUndoStack> <stop_token> <fmt/core.h>)
