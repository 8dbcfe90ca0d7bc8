# For CI jobs: the simulator, whatever hardware the runner has, so that the same input gives the same values.
backend: {use: sim}

output:
  force_overwrite: yes # A workspace may still hold the last job's files.
