find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

# Globbed, so that a new algorithm is one folder and one line in the registry.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/device/cuda_device.cpp")
add_library(heuriscope-engine STATIC ${sources})
target_include_directories(heuriscope-engine PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(heuriscope-engine SYSTEM PRIVATE "${RANDOM123_INCLUDE_DIR}" "${NANOFLANN_INCLUDE_DIR}")
target_link_libraries(heuriscope-engine
    PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE OpenMP::OpenMP_CXX)
target_compile_definitions(heuriscope-engine PRIVATE HEURISCOPE_HAS_CUDA=$<BOOL:${HEURISCOPE_HAS_CUDA}>)

if(HEURISCOPE_HAS_CUDA)
    file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.cu)
    target_sources(heuriscope-engine PRIVATE device/cuda_device.cpp ${kernels})
    target_link_libraries(heuriscope-engine PRIVATE CUDA::cudart_static)
    set_source_files_properties(device/cuda_device.cpp PROPERTIES
        COMPILE_DEFINITIONS HEURISCOPE_OLDEST_GPU=${HEURISCOPE_OLDEST_GPU})
endif()

file(GLOB instances CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/instances/*tsp")
heuriscope_embed(heuriscope-engine embeddedInstances ${instances})
heuriscope_embed(heuriscope-engine embeddedCatalogues "${PROJECT_SOURCE_DIR}/resources/catalogue.csv")
