add_library(sim_counters STATIC counters.cpp)
target_link_libraries(sim_counters PUBLIC sim_chip)
