add_executable(make-catalogue make_catalogue.cpp)
target_link_libraries(make-catalogue PRIVATE heuriscope-engine)
