find_package(Qt6 6.2 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

add_library(heuriscope-test-support STATIC
    support/populations.cpp support/problems.cpp support/published.cpp support/recordings.cpp)
target_link_libraries(heuriscope-test-support PUBLIC heuriscope-engine Qt6::Test)
target_compile_definitions(heuriscope-test-support
    PUBLIC QT_NO_KEYWORDS
    PRIVATE HEURISCOPE_DEFAULT_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

# heuriscope_test(PATH [LIBRARY...]) builds PATH_test.cpp. A test that skips as a whole shows as skipped.
function(heuriscope_test path)
    get_filename_component(name "${path}" NAME)
    add_executable(${name}_test ${path}_test.cpp)
    target_link_libraries(${name}_test PRIVATE heuriscope-test-support ${ARGN})
    add_test(NAME ${path} COMMAND ${name}_test)
    set_tests_properties(${path} PROPERTIES
        ENVIRONMENT QT_QPA_PLATFORM=offscreen SKIP_REGULAR_EXPRESSION "SKIP +: [^\n]*initTestCase" TIMEOUT 600)
endfunction()

heuriscope_test(problem/problem)
heuriscope_test(problem/published_values)
heuriscope_test(problem/functions)
heuriscope_test(io/readers)
heuriscope_test(device/device)
heuriscope_test(algorithms/moves)
heuriscope_test(algorithms/solvers)
heuriscope_test(algorithms/thesis)
heuriscope_test(algorithms/recombination)
heuriscope_test(algorithms/insight)
heuriscope_test(algorithms/gpu)
heuriscope_test(algorithms/rules)
heuriscope_test(algorithms/populations)
heuriscope_test(algorithms/populations_gpu)
heuriscope_test(run/run)
heuriscope_test(run/replay)

heuriscope_test(library/library heuriscope-library)
set(example_compilers "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")
if(HEURISCOPE_HAS_CUDA)
    heuriscope_test(algorithms/formula_kernel)
    target_sources(library_test PRIVATE library/gpu_decoder.cu)
    list(APPEND example_compilers "-DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER}")
else()
    list(APPEND example_compilers -DCMAKE_CUDA_COMPILER=NOTFOUND)
endif()
# That test builds the example as a user would. This target is for editors and clang-tidy.
add_executable(set-cover EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/examples/set_cover/set_cover.cpp")
target_link_libraries(set-cover PRIVATE heuriscope-library)
add_test(NAME library/package
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/library/package_test.sh" "${PROJECT_BINARY_DIR}" ${example_compilers})

heuriscope_test(app/cli)
add_dependencies(cli_test heuriscope-cli)
target_compile_definitions(cli_test PRIVATE HEURISCOPE_CLI="$<TARGET_FILE:heuriscope-cli>")

add_test(NAME scripts/run COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/run_test.sh")

add_executable(recording-benchmark benchmarks/recording_benchmark.cpp)
target_link_libraries(recording-benchmark PRIVATE heuriscope-options)
add_executable(sweep-benchmark benchmarks/sweep_benchmark.cpp)
target_link_libraries(sweep-benchmark PRIVATE heuriscope-engine)
if(HEURISCOPE_HAS_CUDA)
    add_executable(copy-benchmark benchmarks/copy_benchmark.cpp)
    target_link_libraries(copy-benchmark PRIVATE heuriscope-engine CUDA::cudart_static)
endif()
find_package(Pagmo QUIET)
if(Pagmo_FOUND)
    add_executable(pagmo-benchmark EXCLUDE_FROM_ALL benchmarks/pagmo_benchmark.cpp)
    target_link_libraries(pagmo-benchmark PRIVATE Pagmo::pagmo)
endif()

if(HEURISCOPE_WINDOW)
    heuriscope_test(ui/models heuriscope-ui)
    heuriscope_test(ui/window heuriscope-ui)
    heuriscope_test(ui/population_window heuriscope-ui)
    heuriscope_test(ui/lens_window heuriscope-ui)

    add_executable(window-benchmark benchmarks/window_benchmark.cpp)
    target_link_libraries(window-benchmark PRIVATE heuriscope-options heuriscope-ui)
endif()
