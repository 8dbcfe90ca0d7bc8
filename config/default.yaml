# The pipeline under every run. --config files and options are applied over it.
backend: {use: auto}
replay: {use: kernel}
providers: [section_files, launch]
exporters: []

collect:
  default_set: default # Collected when no set, section or metric is chosen.
  selection: replace

program:
  wait: all
  check_exit_code: yes

output:
  force_overwrite: no
  csv: no
  # The exporters behind -o and --import, behind the printed page, and behind --csv.
  roles: {report: acurep, page: text, csv: csv}
