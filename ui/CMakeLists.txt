add_library(muster_ui STATIC
)
target_include_directories(muster_ui PUBLIC .)
target_link_libraries(muster_ui PUBLIC muster_state Qt6::Widgets Qt6::Charts PRIVATE Qt6::Svg)
target_precompile_headers(muster_ui PRIVATE
    <QApplication> <QBoxLayout> <QChartView> <QComboBox> <QJsonObject> <QLabel> <QLineEdit> <QMenu> <QPainter> <QPushButton>
    <QSettings> <QTableView> <QTextBrowser> <QTimer> <QToolButton> <QUndoStack> <stop_token> <fmt/core.h>)
