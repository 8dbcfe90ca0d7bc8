# Static, since the runtime is a guest.
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)
find_library(LZ4_ARCHIVE liblz4.a REQUIRED)

add_library(sim_container STATIC container.cpp)
target_include_directories(sim_container PUBLIC ../..)
target_link_libraries(sim_container PUBLIC ${ZSTD_ARCHIVE} ${LZ4_ARCHIVE} PRIVATE acu_fmt)
