file(GLOB cli_sources CONFIGURE_DEPENDS cli/*)
add_executable(muster-cli ${cli_sources})
target_include_directories(muster-cli PRIVATE .)
target_link_libraries(muster-cli PRIVATE muster_sources)

add_executable(muster window/main.cpp)
target_link_libraries(muster PRIVATE muster_ui)
