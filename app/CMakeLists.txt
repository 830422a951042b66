find_package(CLI11 2.1 REQUIRED)
add_compile_options(${light_optimisation})

add_library(heuriscope-options STATIC run_options.cpp)
target_link_libraries(heuriscope-options PUBLIC heuriscope-engine CLI11::CLI11)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(heuriscope-cli ${commands})
heuriscope_unite_by_folder(heuriscope-cli ${commands})
target_link_libraries(heuriscope-cli PRIVATE heuriscope-options)
target_compile_definitions(heuriscope-cli PRIVATE HEURISCOPE_HAS_MPI=$<BOOL:${MPI_CXX_FOUND}>)
if(MPI_CXX_FOUND)
    target_link_libraries(heuriscope-cli PRIVATE MPI::MPI_CXX)
endif()

if(HEURISCOPE_WINDOW)
    add_executable(heuriscope window/main.cpp)
    target_link_libraries(heuriscope PRIVATE heuriscope-options heuriscope-ui)
endif()
