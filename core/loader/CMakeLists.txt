find_package(Boost 1.81 REQUIRED)
add_library(acu_loader STATIC instance.cpp options.cpp registry.cpp shared_object.cpp)
target_compile_definitions(acu_loader PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(acu_loader PUBLIC acu_pipeline PRIVATE Boost::headers ${CMAKE_DL_LIBS})
