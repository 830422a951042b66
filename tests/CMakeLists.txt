find_package(Qt6 6.2 REQUIRED COMPONENTS Network Test)
set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(heuriscope-test-support STATIC ${support})
heuriscope_unite_by_folder(heuriscope-test-support ${support})
target_compile_options(heuriscope-test-support PRIVATE ${light_optimisation})
target_link_libraries(heuriscope-test-support PUBLIC heuriscope-engine Qt6::Test)
target_compile_definitions(heuriscope-test-support
    PUBLIC QT_NO_KEYWORDS HEURISCOPE_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases"
    HEURISCOPE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples" HEURISCOPE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/run/fixtures"
    PRIVATE HEURISCOPE_DEFAULT_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

# For tests that start the command-line program.
add_library(heuriscope-test-cli INTERFACE)
add_dependencies(heuriscope-test-cli heuriscope-cli)
target_compile_definitions(heuriscope-test-cli INTERFACE
    HEURISCOPE_CLI="$<TARGET_FILE:heuriscope-cli>" HEURISCOPE_HAS_MPI=$<BOOL:${MPI_CXX_FOUND}>)

# heuriscope_test(TEST FOLDER SUITE [VARIABLE=VALUE...]). A test that skips as a whole shows as skipped.
function(heuriscope_test name folder suite)
    add_test(NAME ${name} COMMAND ${folder}_tests ${suite})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;${ARGN}"
        SKIP_REGULAR_EXPRESSION "SKIP +: [^\n]*initTestCase" TIMEOUT 600)
endfunction()

add_custom_target(test-programs)

# heuriscope_tests(FOLDER [LIBRARY...]) builds FOLDER_tests, and makes a test of each FOLDER/SUITE_test.cpp.
function(heuriscope_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(NOT HEURISCOPE_HAS_CUDA)
        list(FILTER sources EXCLUDE REGEX "/formula_kernel_test\\.cpp$")
    endif()
    add_executable(${folder}_tests ${sources})
    add_dependencies(test-programs ${folder}_tests)
    heuriscope_unite_by_folder(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE heuriscope-test-support ${ARGN})
    # The time is spent in the engine, so optimising a test's own code further only slows the build.
    target_compile_options(${folder}_tests PRIVATE ${light_optimisation})
    foreach(source IN LISTS sources)
        string(REGEX REPLACE ".*/(.*)_test\\.cpp" "\\1" suite "${source}")
        heuriscope_test(${folder}/${suite} ${folder} ${suite})
    endforeach()
endfunction()

heuriscope_tests(problem)
heuriscope_tests(io heuriscope-test-cli Qt6::Network)
heuriscope_tests(device)
heuriscope_tests(algorithms)
heuriscope_tests(route_methods)
heuriscope_tests(function_methods)
heuriscope_tests(run)
heuriscope_tests(study heuriscope-test-cli)
heuriscope_tests(user_scripts heuriscope-test-cli)
heuriscope_tests(app heuriscope-test-cli)
set_property(TEST app/mpi APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0) # Open MPI leaks.
if(HEURISCOPE_HAS_CUDA)
    # The GPU tests again, as on a card with few multiprocessors and little shared memory.
    foreach(suite gpu populations_gpu)
        heuriscope_test(algorithms/${suite}_small_card algorithms ${suite}
            HEURISCOPE_GPU_MULTIPROCESSORS=3 HEURISCOPE_GPU_SHARED_BYTES=4096)
    endforeach()
    heuriscope_test(route_methods/generations_gpu_small_card route_methods generations_gpu
        HEURISCOPE_GPU_MULTIPROCESSORS=3 HEURISCOPE_GPU_SHARED_BYTES=4096)
endif()

heuriscope_tests(library heuriscope-library)
set(example_compilers "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")
if(HEURISCOPE_HAS_CUDA)
    target_sources(library_tests PRIVATE library/gpu_decoder.cu)
    list(APPEND example_compilers "-DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER}")
else()
    list(APPEND example_compilers -DCMAKE_CUDA_COMPILER=NOTFOUND)
endif()
# That test builds the example as a user would. This target is for editors and clang-tidy.
add_executable(set-cover EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/examples/set_cover/set_cover.cpp")
target_link_libraries(set-cover PRIVATE heuriscope-library)
add_test(NAME library/package
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/library/package_test.sh" "${PROJECT_BINARY_DIR}" ${example_compilers})

add_subdirectory(python)

add_test(NAME scripts/run COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/run_test.sh")
add_test(NAME scripts/install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/install_test.sh" "${PROJECT_BINARY_DIR}")

# tests/fuzz/run.sh links this with libFuzzer.
add_library(fuzz-parsers OBJECT fuzz/parsers.cpp)
set_target_properties(fuzz-parsers PROPERTIES AUTOMOC OFF)
target_link_libraries(fuzz-parsers PUBLIC heuriscope-engine)
if(HEURISCOPE_SANITIZE MATCHES fuzzer)
    add_executable(fuzz $<TARGET_OBJECTS:fuzz-parsers>)
    target_link_libraries(fuzz PRIVATE heuriscope-engine)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_executable(recording-benchmark benchmarks/recording_benchmark.cpp)
target_link_libraries(recording-benchmark PRIVATE heuriscope-options)
add_executable(warm-benchmark benchmarks/warm_benchmark.cpp)
target_link_libraries(warm-benchmark PRIVATE heuriscope-options)
add_executable(bound-benchmark benchmarks/bound_benchmark.cpp)
target_link_libraries(bound-benchmark PRIVATE heuriscope-engine)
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
    heuriscope_tests(ui heuriscope-ui heuriscope-test-cli Qt6::Network)
    add_dependencies(ui_tests heuriscope)
    target_compile_definitions(ui_tests PRIVATE HEURISCOPE_PROGRAM="$<TARGET_FILE:heuriscope>")

    add_executable(window-benchmark benchmarks/window_benchmark.cpp)
    target_link_libraries(window-benchmark PRIVATE heuriscope-options heuriscope-ui)
endif()
