find_package(Qt6 REQUIRED COMPONENTS Network Test)

add_library(muster_test_support STATIC support/fixtures.cpp support/loopback_server.cpp support/stand_ins.cpp)
target_include_directories(muster_test_support PUBLIC .)
target_link_libraries(muster_test_support PUBLIC muster_formats Qt6::Test Qt6::Network)
target_compile_definitions(muster_test_support PRIVATE
    SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Each of TESTS is one program, and HELPERS are shared by them.
function(muster_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "LINK;HELPERS;TESTS")
    list(TRANSFORM given_HELPERS PREPEND ${folder}/)
    add_library(muster_${folder}_helpers STATIC ${given_HELPERS} ${PROJECT_BINARY_DIR}/resources/empty.cpp)
    target_link_libraries(muster_${folder}_helpers PUBLIC muster_test_support ${given_LINK})
    # Tests spend their time in the product, so they themselves are built for speed of building.
    target_compile_options(muster_${folder}_helpers PUBLIC -O0)
    target_precompile_headers(muster_${folder}_helpers PRIVATE <QTest> <QJsonDocument> <QProcess> <random> <stop_token> <fmt/format.h>)
    add_custom_target(${folder}_tests)
    foreach(source ${given_TESTS})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${folder}/${source})
        add_dependencies(${folder}_tests ${name})
        set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${name} PRIVATE muster_${folder}_helpers)
        target_compile_options(${name} PRIVATE -fPIC)
        target_precompile_headers(${name} REUSE_FROM muster_${folder}_helpers)
        add_dependencies(${name} muster-cli)
        add_test(NAME ${name} COMMAND ${name})
        # Qt Test gives a function five minutes, which the fuzzing can pass on a busy machine.
        set_tests_properties(${name} PROPERTIES TIMEOUT 1500 LABELS ${folder} ENVIRONMENT QTEST_FUNCTION_TIMEOUT=900000)
    endforeach()
endfunction()

muster_tests(engine LINK ${GLPK_LIBRARY} HELPERS brute_force.cpp unrounded_case.cpp TESTS
    advice_figures_test.cpp
    base_test.cpp
    billing_test.cpp
    credit_test.cpp
    curve_test.cpp
    defaults_test.cpp
    explain_property_test.cpp
    explain_test.cpp
    interruptions_test.cpp
    job_forms_test.cpp
    typed_time_test.cpp
    library_test.cpp
    notices_test.cpp
    optimiser_test.cpp
    packing_test.cpp
    power_test.cpp
    proofs_test.cpp
    query_property_test.cpp
    query_test.cpp
    queue_test.cpp
    ranking_test.cpp
    running_figures_test.cpp
    safeguards_test.cpp
    savings_test.cpp
    scenarios_test.cpp
    search_test.cpp
    sizing_test.cpp
    whole_bill_test.cpp
    work_test.cpp
)
target_link_libraries(library_test PRIVATE muster_library)
muster_tests(formats LINK yaml-cpp PkgConfig::zip HELPERS import_trial.cpp workbooks.cpp TESTS
    catalogs_test.cpp
    csv_test.cpp
    curve_file_test.cpp
    fuzz_test.cpp
    gcp_catalog_test.cpp
    gpu_names_test.cpp
    gpuhunt_test.cpp
    import_test.cpp
    launch_test.cpp
    launched_work_test.cpp
    launcher_reach_test.cpp
    market_test.cpp
    misreading_test.cpp
    policy_rewrite_test.cpp
    price_doubts_test.cpp
    prices_test.cpp
    providers_test.cpp
    report_test.cpp
    stored_test.cpp
    tools_test.cpp
    vast_script_test.cpp
)
target_link_libraries(fuzz_test PRIVATE muster_sources)
target_link_libraries(stored_test PRIVATE tomlplusplus::tomlplusplus)
muster_tests(sources LINK muster_sources HELPERS rig.cpp TESTS
    model_hub_test.cpp
    sources_test.cpp
    vast_test.cpp
)
muster_tests(cli TESTS
    cli_test.cpp
    compare_command_test.cpp
    manual_test.cpp
    outputs_test.cpp
)
target_link_libraries(manual_test PRIVATE muster_sources)
muster_tests(window LINK muster_ui HELPERS driver.cpp thread_handovers.cpp TESTS
    accounts_test.cpp
    advice_test.cpp
    amounts_test.cpp
    answer_test.cpp
    compare_test.cpp
    editing_test.cpp
    export_test.cpp
    files_test.cpp
    importing_test.cpp
    in_sight_test.cpp
    keeping_test.cpp
    machines_test.cpp
    market_page_test.cpp
    model_form_test.cpp
    random_use_test.cpp
    remembering_test.cpp
    shell_test.cpp
    time_form_test.cpp
    tool_files_test.cpp
)

if(MUSTER_SANITIZERS STREQUAL thread)
    # See window/thread_handovers.cpp.
    set(pool_start _ZN11QThreadPool5startEP9QRunnablei)
    set(invoke_method _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
    target_compile_definitions(muster_window_helpers PUBLIC POOL_START="${pool_start}" INVOKE_METHOD="${invoke_method}")
    target_link_options(muster_window_helpers PUBLIC LINKER:--wrap=${pool_start},--wrap=${invoke_method},--undefined=__wrap_${pool_start})
endif()

if(NOT MUSTER_SANITIZERS)
    add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})
endif()

add_custom_target(benchmarks)
foreach(name bill_benchmark catalog_benchmark engine_benchmark market_benchmark sacct_benchmark time_benchmark window_benchmark work_benchmark)
    add_executable(${name} EXCLUDE_FROM_ALL benchmarks/${name}.cpp)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE muster_formats)
    add_dependencies(benchmarks ${name})
endforeach()
# Not built here: it is listed so that clang-tidy knows how to read it.
add_library(consumer_for_checks OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
configure_file(${PROJECT_SOURCE_DIR}/model/library/muster.h include/muster/muster.h COPYONLY)
target_include_directories(consumer_for_checks PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(market_benchmark PRIVATE muster_ui Qt6::Test)
target_link_libraries(window_benchmark PRIVATE muster_ui Qt6::Test)
