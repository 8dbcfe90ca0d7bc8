acu_add_test(core
  SOURCES arguments_test.cpp filters_test.cpp formula_test.cpp metrics_test.cpp names_test.cpp pipeline_test.cpp wire_test.cpp
  LIBRARIES acu_cli capnpc)
