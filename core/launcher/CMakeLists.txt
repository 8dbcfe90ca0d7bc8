# libstdc++'s own demangler refuses names of over 1,024 characters, which template libraries pass.
find_library(IBERTY_LIBRARY iberty REQUIRED)
add_library(acu_launcher STATIC
  account.cpp agents.cpp clocks.cpp collection.cpp destination.cpp exporters.cpp file_pattern.cpp import.cpp installation.cpp kernel_name.cpp
  profile.cpp program.cpp progress.cpp recorder.cpp results.cpp run_record.cpp signals.cpp)
target_compile_definitions(acu_launcher PUBLIC ACU_VERSION="${PROJECT_VERSION}")
target_link_libraries(acu_launcher PUBLIC acu_loader acu_metrics acu_wire PRIVATE ${IBERTY_LIBRARY})
