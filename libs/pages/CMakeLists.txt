add_library(acu_pages STATIC pages.cpp)
target_link_libraries(acu_pages PUBLIC acu_report acu_fmt)
