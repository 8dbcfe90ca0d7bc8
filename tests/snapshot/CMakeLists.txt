acu_add_test(snapshot SOURCES snapshot_test.cpp LIBRARIES acu_snapshot NEEDS acu_snapshot)
acu_add_test(digest SOURCES digest_test.cpp LIBRARIES sim_device NEEDS sim_device acu_pti)
