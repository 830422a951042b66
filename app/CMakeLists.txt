find_package(CLI11 2.1 REQUIRED)

add_library(heuriscope-options STATIC run_options.cpp)
target_link_libraries(heuriscope-options PUBLIC heuriscope-engine CLI11::CLI11)
target_compile_definitions(heuriscope-options PUBLIC HEURISCOPE_VERSION="${PROJECT_VERSION}")

add_executable(heuriscope-cli
    cli/main.cpp cli/evaluate_command.cpp cli/fetch_command.cpp cli/list_command.cpp cli/mpi_post.cpp cli/report.cpp
    cli/search.cpp cli/solve_command.cpp cli/study_command.cpp)
target_link_libraries(heuriscope-cli PRIVATE heuriscope-options)
target_compile_definitions(heuriscope-cli PRIVATE HEURISCOPE_HAS_MPI=$<BOOL:${MPI_CXX_FOUND}>)
if(MPI_CXX_FOUND)
    target_link_libraries(heuriscope-cli PRIVATE MPI::MPI_CXX)
endif()

if(HEURISCOPE_WINDOW)
    add_executable(heuriscope window/main.cpp)
    target_link_libraries(heuriscope PRIVATE heuriscope-options heuriscope-ui)
endif()
