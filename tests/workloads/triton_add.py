"""A Triton kernel that is not idempotent, among PyTorch's own. Prints "ok" if its result is right."""

import sys

import torch
import triton
import triton.language as tl


@triton.jit
def accumulate(totals, addends, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(totals + at, tl.load(totals + at) + tl.load(addends + at))


addends = torch.arange(1 << 20, device="cuda", dtype=torch.float32)
totals = torch.zeros_like(addends)
for _ in range(3):
    accumulate[(1024,)](totals, addends, BLOCK=1024)
right = torch.equal(totals, 3 * addends)
print("ok" if right else "WRONG")
sys.exit(not right)
