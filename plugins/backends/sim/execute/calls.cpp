// Calls and returns. Each lane has its own frame pointer and its own column of the warp's stack.
#include <fmt/core.h>

#include "sim/execute/paths.hpp"

namespace acu::sim {
namespace {

// The rows of the stack that one call takes. The caller's registers follow.
enum Record : uint8_t { kSite, kCallee, kRegisters };

uint32_t record_rows(const Program& program) { return kRegisters + program.callee_rows; }

void copy_slots(Warp& warp, uint32_t lane, uint32_t from_frame, const std::vector<Slot>& from, uint32_t to_frame,
                const std::vector<Slot>& to) {
  for (size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
    for (uint32_t at = 0; at < std::min(from[i].bytes, to[i].bytes); at += 4) {
      warp.local[(to_frame + to[i].offset + at) / 4][lane] = warp.local[(from_frame + from[i].offset + at) / 4][lane];
    }
  }
}

void grow(std::vector<Row>& rows, size_t count) {
  if (rows.size() < count) rows.resize(count, Row{});
}

void enter(Context& context, uint32_t site_index, uint32_t callee_index, uint32_t lanes) {
  Warp& warp = *context.warp;
  const Program& program = context.program();
  const CallSite& site = program.calls[site_index];
  const Routine& callee = program.routines.at(callee_index);
  const uint32_t caller_bytes = program.routines.at(site.caller).frame_bytes;
  const uint32_t depth = warp.path.depth;
  const uint64_t stack_rows = uint64_t{depth + 1} * record_rows(program);

  for_each_lane(lanes, [&](uint32_t lane) {
    uint32_t& frame = context.registers[kFramePointerRow][lane];
    const uint32_t end = frame + caller_bytes + callee.frame_bytes;
    if (end + 4 * stack_rows > kMaxLocalBytes) {
      throw FaultSignal{FaultKind::kStackOverflow, lane,
                        fmt::format("stack overflow: {} nested calls need over {} bytes", depth + 1, kMaxLocalBytes)};
    }
    grow(warp.local, end / 4);
    copy_slots(warp, lane, frame, site.arguments, frame + caller_bytes, callee.parameters);
    frame += caller_bytes;
  });
  grow(warp.stack, stack_rows);
  Row* record = &warp.stack[size_t{depth} * record_rows(program)];
  assign(record[kSite], row_of(site_index), lanes);
  assign(record[kCallee], row_of(callee_index), lanes);
  for (uint32_t row = 0; depth > 0 && row < callee.rows; ++row) {
    assign(record[kRegisters + row], context.registers[program.first_callee_row + row], lanes);
  }
  park(warp, {callee.entry, depth + 1, lanes});
}

uint32_t function_at(const Program& program, Address address, uint32_t lane) {
  const uint64_t index = address - program.function_base;
  const auto found = index > UINT32_MAX ? program.routines.end() : program.routines.find(index);
  if (found == program.routines.end() || index == program.kernel) {
    throw FaultSignal{FaultKind::kIllegalAddress, lane,
                      fmt::format("illegal address: the call to {:#x} finds no function of this module", address),
                      address};
  }
  if (!found->second.failure.empty()) throw FaultSignal{FaultKind::kUnsupported, lane, found->second.failure};
  return index;
}

}  // namespace

void enter_function(Context& context, const Instruction& instruction) {
  const Program& program = context.program();
  const uint32_t site = instruction.offset;
  if (instruction.source_count == 0) return enter(context, site, program.calls[site].callee, context.lanes);
  for_each_group(
      context.lanes, [&](uint32_t lane) { return context.value(instruction.source(0), lane); },
      [&](Address address, uint32_t lanes) {
        enter(context, site, function_at(program, address, lowest_lane(lanes)), lanes);
      });
}

void leave_function(Context& context) {
  Warp& warp = *context.warp;
  const Program& program = context.program();
  const uint32_t depth = warp.path.depth - 1;
  const Row* record = &warp.stack[size_t{depth} * record_rows(program)];
  const Routine& callee = program.routines.at(record[kCallee][context.first_lane()]);
  for (uint32_t row = 0; depth > 0 && row < callee.rows; ++row) {
    assign(context.registers[program.first_callee_row + row], record[kRegisters + row], context.lanes);
  }
  for_each_group(
      context.lanes, [&](uint32_t lane) { return record[kSite][lane]; },
      [&](uint32_t site_index, uint32_t lanes) {
        const CallSite& site = program.calls[site_index];
        const uint32_t caller_bytes = program.routines.at(site.caller).frame_bytes;
        for_each_lane(lanes, [&](uint32_t lane) {
          uint32_t& frame = context.registers[kFramePointerRow][lane];
          frame -= caller_bytes;
          copy_slots(warp, lane, frame + caller_bytes, callee.results, frame, site.results);
        });
        park(warp, {site.return_block, depth, lanes});
      });
}

}  // namespace acu::sim
