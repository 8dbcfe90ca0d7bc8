acu_add_test(exporters
  SOURCES numbers_test.cpp stored_report_test.cpp
  LIBRARIES acu_pages
  NEEDS acu exporter_acurep exporter_csv)
