acu_add_plugin(exporter csv SOURCES csv.cpp LIBRARIES acu_pages)
