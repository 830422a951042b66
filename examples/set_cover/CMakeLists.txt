cmake_minimum_required(VERSION 3.22)
project(SetCover LANGUAGES CXX)

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
    enable_language(CUDA)
    set_source_files_properties(set_cover.cpp PROPERTIES LANGUAGE CUDA COMPILE_OPTIONS -std=c++20)
endif()

find_package(Heuriscope REQUIRED)
add_executable(set_cover set_cover.cpp)
target_link_libraries(set_cover PRIVATE Heuriscope::heuriscope)
