# For pip's builds: its interpreter, and the choice of CUDA that ./run would make.
set(HEURISCOPE_PYTHON "${Python_EXECUTABLE}")
if(HEURISCOPE_CUDA STREQUAL "AUTO")
    # pip's copy of the sources is gone after the build, and formulas need the toolkit's NVRTC later.
    execute_process(COMMAND bash -c [[
            : "${HEURISCOPE_TOOLCHAIN_DIR:=${XDG_CACHE_HOME:-$HOME/.cache}/heuriscope/toolchain}"
            export HEURISCOPE_SUDO=no
            source scripts/packages.sh && source scripts/cuda.sh && choose_cuda >&2 && echo "${CUDA_ARGUMENTS[@]/%/|}"]]
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE choice COMMAND_ERROR_IS_FATAL ANY)
    if(choice MATCHES "COMPILER=([^|]+).*ARCHITECTURES=([^|]+)")
        set(CMAKE_CUDA_COMPILER "${CMAKE_MATCH_1}" CACHE FILEPATH "nvcc" FORCE)
        set(CMAKE_CUDA_ARCHITECTURES "${CMAKE_MATCH_2}" CACHE STRING "GPUs to build for" FORCE)
    else()
        set(HEURISCOPE_CUDA OFF)
    endif()
endif()
