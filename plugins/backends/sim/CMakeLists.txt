# Each part of the simulator is a folder. They include each other as "sim/<part>/<file>".
include_directories(..)
acu_add_subdirectories(*)
