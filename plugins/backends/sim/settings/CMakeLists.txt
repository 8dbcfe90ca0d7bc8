add_library(sim_settings STATIC settings.cpp)
target_include_directories(sim_settings PUBLIC ../..)
target_link_libraries(sim_settings PUBLIC sim_chip PRIVATE acu_fmt)
