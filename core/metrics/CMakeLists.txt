add_library(acu_metrics STATIC catalogue.cpp equivalents.cpp evaluation.cpp formula.cpp selection.cpp)
target_link_libraries(acu_metrics PUBLIC acu_pipeline acu_report PRIVATE acu_names)
