acu_add_plugin(replay kernel
  SOURCES kernel_replay.cpp launch.cpp plugin.cpp timed_launches.cpp watchdog.cpp window.cpp
  LIBRARIES acu_fmt acu_threads)
