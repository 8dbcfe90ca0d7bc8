# fmt, compiled once into a static library: guests cannot bring the shared one, and header-only use is slow to build.
find_package(fmt REQUIRED GLOBAL)
add_library(acu_fmt STATIC instances.cpp)
target_include_directories(acu_fmt SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
