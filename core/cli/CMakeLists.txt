find_package(Boost 1.81 REQUIRED COMPONENTS program_options)
add_library(acu_cli STATIC arguments.cpp configuration.cpp listings.cpp table.cpp)
target_link_libraries(acu_cli PUBLIC acu_launcher PRIVATE Boost::program_options)

add_executable(acu main.cpp)
target_link_libraries(acu PRIVATE acu_cli)
acu_ship_target(acu bin)
