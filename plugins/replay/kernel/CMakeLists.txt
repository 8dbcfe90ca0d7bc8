acu_add_plugin(replay kernel
  SOURCES kernel_replay.cpp plugin.cpp watchdog.cpp window.cpp
  LIBRARIES acu_fmt Threads::Threads)
