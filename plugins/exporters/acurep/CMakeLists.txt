find_package(ZLIB REQUIRED)
acu_add_plugin(exporter acurep
  SOURCES format.cpp plugin.cpp reader.cpp writer.cpp
  LIBRARIES acu_report acu_fmt ZLIB::ZLIB)
