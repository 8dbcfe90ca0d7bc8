find_package(Boost 1.81 REQUIRED)
add_library(acu_metrics STATIC catalogue.cpp equivalents.cpp evaluation.cpp formula.cpp pattern.cpp selection.cpp)
target_link_libraries(acu_metrics PUBLIC acu_pipeline acu_report PRIVATE Boost::headers)
