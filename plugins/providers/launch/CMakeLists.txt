acu_add_plugin(provider launch SOURCES metrics.cpp plugin.cpp LIBRARIES acu_occupancy acu_report)
