if(NOT HEURISCOPE_PYTHON)
    add_test(NAME python/pytest COMMAND "${CMAKE_COMMAND}" -E echo "SKIP: HEURISCOPE_PYTHON names no interpreter")
    set_tests_properties(python/pytest PROPERTIES SKIP_REGULAR_EXPRESSION SKIP)
    return()
endif()

add_test(NAME python/pytest COMMAND "${HEURISCOPE_PYTHON}" -m pytest)
add_test(NAME python/ruff COMMAND "${HEURISCOPE_PYTHON}" -m ruff check --no-cache python tests/python)
add_test(NAME python/mypy
    COMMAND "${HEURISCOPE_PYTHON}" -m mypy --strict "--cache-dir=${CMAKE_CURRENT_BINARY_DIR}/mypy" python/heuriscope)
set_tests_properties(python/pytest python/ruff python/mypy PROPERTIES WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" TIMEOUT 600)
set_tests_properties(python/pytest PROPERTIES ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;HEURISCOPE_BIN=${PROJECT_BINARY_DIR}/bin")
