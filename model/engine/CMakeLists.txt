add_library(muster_engine STATIC
)
target_include_directories(muster_engine PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/resources)
target_link_libraries(muster_engine
    PUBLIC muster_flags fmt::fmt FastFloat::fast_float absl::flat_hash_map absl::flat_hash_set
    PRIVATE ${GLPK_LIBRARY} PkgConfig::utf8proc)
target_precompile_headers(muster_engine PRIVATE
    <algorithm> <cmath> <functional> <map> <memory> <numeric> <optional> <stop_token> <string> <unordered_map> <vector>
    <fmt/core.h> <absl/container/flat_hash_map.h>)

# The same engine for other programs, which see only what api/muster.h declares.
add_library(muster_library SHARED api/muster.cpp)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
set_target_properties(muster_library PROPERTIES
    OUTPUT_NAME muster EXPORT_NAME Engine VERSION ${PROJECT_VERSION} SOVERSION 1 LINK_DEPENDS ${exports})
target_include_directories(muster_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(muster_library INTERFACE cxx_std_17)
target_link_libraries(muster_library PRIVATE muster_engine)
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:--version-script=${exports} LINKER_TAKES_EXPORTS)
if(LINKER_TAKES_EXPORTS)
    target_link_options(muster_library PRIVATE LINKER:--version-script=${exports})
endif()
