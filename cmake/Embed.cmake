# heuriscope_embed(TARGET FUNCTION FILE...) compiles text files into FUNCTION of engine/support/embedded.hpp.
# They are named by their paths in the project.
function(heuriscope_embed target function)
    set(entries "")
    foreach(path IN LISTS ARGN)
        file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${path}")
        file(READ "${path}" text)
        string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"sv},\n")
    endforeach()
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "engine/support/embedded.hpp"
using namespace std::literals;
std::span<const heuriscope::EmbeddedFile> heuriscope::@function@() {
    static constexpr EmbeddedFile files[] = {@entries@};
    return files;
}
]])
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    target_sources(${target} PRIVATE "${source}")
endfunction()
