find_package(CLI11 2.1 REQUIRED)
add_compile_options(${light_optimisation})

# Each program compiles the options in its own unit, which has CLI11 already. The library is for benchmarks.
add_library(heuriscope-options STATIC EXCLUDE_FROM_ALL run_options.cpp)
target_link_libraries(heuriscope-options PUBLIC heuriscope-engine CLI11::CLI11)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
set_source_files_properties(run_options.cpp window/main.cpp ${commands} PROPERTIES UNITY_GROUP UnifiedSource_app)
add_executable(heuriscope-cli run_options.cpp ${commands})
heuriscope_unite_by_folder(heuriscope-cli)
target_link_libraries(heuriscope-cli PRIVATE heuriscope-engine CLI11::CLI11)
target_compile_definitions(heuriscope-cli PRIVATE HEURISCOPE_HAS_MPI=$<BOOL:${MPI_CXX_FOUND}>)
if(MPI_CXX_FOUND)
    target_link_libraries(heuriscope-cli PRIVATE MPI::MPI_CXX)
endif()

if(HEURISCOPE_WINDOW)
    add_executable(heuriscope run_options.cpp window/main.cpp)
    heuriscope_unite_by_folder(heuriscope)
    target_link_libraries(heuriscope PRIVATE heuriscope-engine heuriscope-ui CLI11::CLI11)
endif()
