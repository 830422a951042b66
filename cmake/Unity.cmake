# Targets that call this compile each folder's C++ files as one, which halves a full build. Names in unnamed
# namespaces must therefore differ within a folder.
option(HEURISCOPE_UNITY "Compile each folder as one unit" ON)

function(heuriscope_unite_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD "${HEURISCOPE_UNITY}" UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
        get_filename_component(folder "${path}" DIRECTORY)
        string(MAKE_C_IDENTIFIER "${folder}" group)
        # Clang's analyzer follows included sources only from a file with this word in its name.
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP UnifiedSource_${group})
    endforeach()
endfunction()
