add_library(acu_threads INTERFACE)
target_include_directories(acu_threads INTERFACE ..)
target_link_libraries(acu_threads INTERFACE Threads::Threads)
