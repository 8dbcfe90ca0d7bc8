add_library(acu_sides INTERFACE)
target_include_directories(acu_sides INTERFACE ..)
target_link_libraries(acu_sides INTERFACE acu_interface)
