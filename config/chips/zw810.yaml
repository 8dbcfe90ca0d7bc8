# T-Head's ZW810. Nothing here was measured on one, and the model is not calibrated for it.
# docs/simulator.md says what each figure means.
name: PPU-ZW810
capability:
  major: {value: 8, source: published}
  minor: {value: 0, source: assumed}
cu:
  count: {value: 72, source: published}
  per_ce: {value: 4, source: assumed}
  schedulers: {value: 4, source: assumed}
  clock_mhz: {value: 900, source: published}
  max_warps: {value: 64, source: published}
  max_blocks: {value: 32, source: assumed}
  registers: {value: 65536, source: published}
  register_granule: {value: 256, source: assumed}
tsm:
  bytes: {value: 262144, source: published}
  bytes_per_block: {value: 262144, source: assumed}
  granule_bytes: {value: 128, source: assumed}
  reserved_bytes: {value: 0, source: assumed}
  latency: {value: 30, source: assumed}
kvd:
  bytes: {value: 65536, source: assumed}
  latency: {value: 40, source: assumed}
  fill_sectors_per_cycle: {value: 2, source: assumed}
  write_sectors_per_cycle: {value: 2, source: assumed}
ksd:
  bytes: {value: 16384, source: assumed}
  latency: {value: 20, source: assumed}
l2:
  bytes: {value: 1048576, source: assumed}
  latency: {value: 120, source: assumed}
  sectors_per_cycle: {value: 8, source: assumed}
llc:
  bytes: {value: 67108864, source: assumed}
  slices: {value: 64, source: assumed}
  latency: {value: 240, source: assumed}
  sectors_per_cycle: {value: 2, source: assumed}
  requests_per_cycle: {value: 1, source: assumed}
  atomic_cycles: {value: 2, source: assumed}
dram:
  bytes: {value: 103079215104, source: assumed}
  channels: {value: 64, source: assumed}
  clock_mhz: {value: 1800, source: assumed}
  gb_per_second: {value: 2766, source: published}
  efficiency: {value: 0.9, source: assumed}
  latency: {value: 450, source: assumed}
rate:
  salu: {value: 128, source: assumed}
  ialu: {value: 64, source: assumed}
  fp16: {value: 128, source: assumed}
  fp32: {value: 128, source: assumed}
  fp64: {value: 32, source: assumed}
  sfu: {value: 16, source: assumed}
  lsu: {value: 32, source: assumed}
tensor:
  fp16: {value: 2048, source: assumed}
  bf16: {value: 2048, source: assumed}
  tf32: {value: 1024, source: assumed}
  int8: {value: 4096, source: assumed}
  fp64: {value: 64, source: assumed}
latency:
  alu: {value: 4, source: assumed}
  fp64: {value: 8, source: assumed}
  sfu: {value: 18, source: assumed}
  tensor: {value: 32, source: assumed}
  branch: {value: 8, source: assumed}
  barrier: {value: 20, source: assumed}
  sreg: {value: 20, source: assumed}
launch:
  kernel_cycles: {value: 2000, source: assumed}
  block_cycles: {value: 200, source: assumed}
icn:
  links: {value: 7, source: published}
  gb_per_second: {value: 50, source: published}
host:
  gb_per_second: {value: 50, source: assumed}
  latency: {value: 1500, source: assumed}
counters:
  slots: {value: 0, source: assumed}
