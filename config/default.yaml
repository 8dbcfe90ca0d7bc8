# The pipeline under every run. --config files and options are applied over it.
backend: {use: auto}
replay: {use: kernel}
providers: [section_files, launch]
exporters: []

collect:
  default_set: default # Collected when no set, section or metric is chosen.
  selection: replace

filter:
  kernel_name_base: function
  kill: yes
  profile_from_start: yes
  disable_profiler_start_stop: no

measure:
  cache_control: none
  clock_control: none

program:
  wait: all
  check_exit_code: yes

output:
  force_overwrite: no
  csv: no
  # The exporters behind -o and --import, behind the printed page, and behind --csv.
  roles: {report: acurep, page: text, csv: csv}
