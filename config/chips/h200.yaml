# NVIDIA's H200, to check the model against real measurements. It has no L2 in a PPU's sense: its own L2 is `llc`.
# docs/simulator.md says what each figure means.
name: H200
capability:
  major: {value: 9, source: published}
  minor: {value: 0, source: published}
cu:
  count: {value: 132, source: published}
  per_ce: {value: 18, source: assumed}
  schedulers: {value: 4, source: published}
  clock_mhz: {value: 1980, source: measured}
  max_warps: {value: 64, source: published}
  max_blocks: {value: 32, source: published}
  registers: {value: 65536, source: published}
  register_granule: {value: 256, source: published}
tsm:
  bytes: {value: 233472, source: published}
  bytes_per_block: {value: 232448, source: published}
  granule_bytes: {value: 128, source: published}
  reserved_bytes: {value: 1024, source: published}
  latency: {value: 29, source: assumed}
kvd:
  bytes: {value: 229376, source: assumed}
  latency: {value: 40, source: assumed}
  fill_sectors_per_cycle: {value: 2, source: assumed}
  write_sectors_per_cycle: {value: 1, source: assumed}
ksd:
  bytes: {value: 65536, source: assumed}
  latency: {value: 12, source: assumed}
l2:
  bytes: {value: 0, source: published}
  latency: {value: 0, source: published}
  sectors_per_cycle: {value: 0, source: published}
llc:
  bytes: {value: 62914560, source: published}
  slices: {value: 96, source: assumed}
  latency: {value: 280, source: assumed}
  sectors_per_cycle: {value: 1.5, source: assumed}
  requests_per_cycle: {value: 0.5, source: assumed}
  atomic_cycles: {value: 2, source: assumed}
dram:
  bytes: {value: 150754820096, source: published}
  channels: {value: 96, source: assumed}
  clock_mhz: {value: 3201, source: published}
  gb_per_second: {value: 4814, source: published}
  efficiency: {value: 0.9, source: assumed}
  latency: {value: 660, source: measured}
rate:
  salu: {value: 64, source: assumed}
  ialu: {value: 64, source: published}
  fp16: {value: 128, source: published}
  fp32: {value: 128, source: published}
  fp64: {value: 64, source: published}
  sfu: {value: 16, source: published}
  lsu: {value: 32, source: measured}
tensor:
  fp16: {value: 4096, source: published}
  bf16: {value: 4096, source: published}
  tf32: {value: 2048, source: published}
  int8: {value: 8192, source: published}
  fp64: {value: 256, source: published}
latency:
  alu: {value: 4, source: assumed}
  fp64: {value: 8, source: assumed}
  sfu: {value: 18, source: assumed}
  tensor: {value: 32, source: assumed}
  branch: {value: 8, source: assumed}
  barrier: {value: 20, source: assumed}
  sreg: {value: 20, source: assumed}
launch:
  kernel_cycles: {value: 3500, source: measured}
  block_cycles: {value: 450, source: assumed}
icn:
  links: {value: 18, source: published}
  gb_per_second: {value: 25, source: published}
host:
  gb_per_second: {value: 50, source: assumed}
  latency: {value: 2500, source: assumed}
counters:
  slots: {value: 0, source: assumed}
