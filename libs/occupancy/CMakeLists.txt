add_library(acu_occupancy STATIC occupancy.cpp)
target_include_directories(acu_occupancy PUBLIC ..)
