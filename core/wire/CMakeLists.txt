add_library(acu_wire STATIC protocol.cpp socket.cpp)
target_include_directories(acu_wire PUBLIC ..)
target_link_libraries(acu_wire PUBLIC acu_interface)
