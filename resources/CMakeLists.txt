file(GLOB embedded RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS presets/* examples/* icons/* *.bash *.css *.html *.svg)
# Only generated code goes in here, but a library needs one source of its own.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(muster_resources STATIC ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(muster_resources PRIVATE Qt6::Core)
qt_add_resources(muster_resources resources PREFIX / FILES ${embedded})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(muster_resources manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}/docs FILES ${manual})
