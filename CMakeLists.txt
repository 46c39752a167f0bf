cmake_minimum_required(VERSION 3.25)
project(Muster VERSION 1.0.0 DESCRIPTION "Fleet planner for rented GPUs and cloud machines" LANGUAGES CXX)

option(MUSTER_TESTS "Build the tests and benchmarks" ON)
set(MUSTER_SANITIZERS "" CACHE STRING "For -fsanitize, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
file(RELATIVE_PATH libraries_from_programs /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR})
set(CMAKE_INSTALL_RPATH "$ORIGIN/${libraries_from_programs}")

# Designated initialisers leave members at their defaults on purpose. Fused multiply-add would
# make prices differ in the last bit between processors.
add_compile_options(-Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers -ffp-contract=off)
# g++ 12 raises these two falsely inside std::string and std::variant.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-fno-semantic-interposition>")
add_compile_definitions(QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII QT_NO_KEYWORDS)
if(MUSTER_SANITIZERS)
    add_compile_options(-fsanitize=${MUSTER_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${MUSTER_SANITIZERS})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Gui Widgets Charts Svg Network Test)
find_package(QCoro6 REQUIRED COMPONENTS Core)
find_package(Qt6Keychain REQUIRED)
find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)
find_library(GLPK_LIBRARY glpk REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# A layer is every source file under one folder.
function(muster_layer target kind folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(${target} ${kind} ${sources})
endfunction()

add_subdirectory(resources)
add_subdirectory(model)
add_subdirectory(ui)
add_subdirectory(app)
