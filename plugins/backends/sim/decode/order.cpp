#include <algorithm>
#include <functional>
#include <ranges>

#include "sim/decode/draft.hpp"

namespace acu::sim::decode {
namespace {

using Graph = std::vector<std::vector<uint32_t>>;

struct Walk {
  std::vector<uint32_t> entered;  // When each block was first seen; kNoBlock if never.
  std::vector<uint32_t> left;
  std::vector<uint32_t> post_order;

  bool is_under(uint32_t block, uint32_t ancestor) const {
    return entered[block] != kNoBlock && entered[ancestor] <= entered[block] && left[block] <= left[ancestor];
  }
};

Walk walk_depth_first(const Graph& graph) {
  Walk walk{std::vector(graph.size(), kNoBlock), std::vector(graph.size(), kNoBlock)};
  uint32_t time = 0;
  std::vector<std::pair<uint32_t, size_t>> stack{{0, 0}};
  walk.entered[0] = time++;
  while (!stack.empty()) {
    const auto [block, edge] = stack.back();
    ++stack.back().second;
    if (edge == graph[block].size()) {
      walk.left[block] = time++;
      walk.post_order.push_back(block);
      stack.pop_back();
    } else if (const uint32_t next = graph[block][edge]; walk.entered[next] == kNoBlock) {
      walk.entered[next] = time++;
      stack.emplace_back(next, 0);
    }
  }
  return walk;
}

// What is walked first comes last in reverse post-order, so later blocks go first to keep the text's order.
Graph graph_of(const std::vector<DraftBlock>& blocks) {
  Graph graph;
  for (const DraftBlock& block : blocks) std::ranges::sort(graph.emplace_back(block.successors()), std::greater());
  return graph;
}

template <class Change>
void change_edges(DraftBlock& block, Change change) {
  for (uint32_t& target : block.targets) target = change(target);
  if (block.next != kNoBlock) block.next = change(block.next);
}

// Sends all of a loop's back edges through one new block, where lanes that end an iteration early wait for the rest.
// Returns each loop's header and that block.
std::vector<std::pair<uint32_t, uint32_t>> add_latches(std::vector<DraftBlock>& blocks, const Walk& walk) {
  std::map<uint32_t, uint32_t> latch_of;
  for (const uint32_t block : walk.post_order) {
    change_edges(blocks[block], [&](uint32_t target) {
      if (!walk.is_under(block, target)) return target;
      return latch_of.emplace(target, blocks.size() + latch_of.size()).first->second;
    });
  }
  blocks.resize(blocks.size() + latch_of.size());
  for (const auto& [header, latch] : latch_of) blocks[latch].next = header;
  return {latch_of.begin(), latch_of.end()};
}

// Makes each header lead first to its loop's exits, which puts them after the whole loop.
Graph with_exits_first(const std::vector<DraftBlock>& blocks, const std::vector<std::pair<uint32_t, uint32_t>>& loops) {
  const Graph graph = graph_of(blocks);
  const Graph predecessors = predecessors_of(blocks);
  const Walk walk = walk_depth_first(graph);
  Graph result = graph;
  std::vector<uint32_t> loop_of(blocks.size(), kNoBlock);
  for (const auto& [header, latch] : loops) {
    std::vector<uint32_t> body{header, latch};
    loop_of[header] = loop_of[latch] = header;
    for (size_t i = 1; i < body.size(); ++i) {
      for (const uint32_t before : predecessors[body[i]]) {
        if (loop_of[before] == header || !walk.is_under(before, header)) continue;
        loop_of[before] = header;
        body.push_back(before);
      }
    }
    std::vector<uint32_t> exits;
    for (const uint32_t block : body) {
      std::ranges::copy_if(graph[block], std::back_inserter(exits),
                           [&, h = header](uint32_t to) { return loop_of[to] != h; });
    }
    std::ranges::sort(exits, std::greater());
    result[header].insert(result[header].begin(), exits.begin(), exits.end());
  }
  return result;
}

// A latch that only the block before it reaches is not needed.
void bypass_plain_latches(std::vector<DraftBlock>& blocks) {
  const Graph predecessors = predecessors_of(blocks);
  for (uint32_t latch = 1; latch < blocks.size(); ++latch) {
    if (!blocks[latch].code.empty() || blocks[latch].next >= latch) continue;
    if (predecessors[latch] != std::vector{latch - 1}) continue;
    change_edges(blocks[latch - 1], [&](uint32_t target) { return target == latch ? blocks[latch].next : target; });
    blocks[latch].next = kNoBlock;
  }
}

}  // namespace

Graph predecessors_of(const std::vector<DraftBlock>& blocks) {
  Graph predecessors(blocks.size());
  for (uint32_t block = 0; block < blocks.size(); ++block) {
    for (const uint32_t successor : blocks[block].successors()) predecessors[successor].push_back(block);
  }
  return predecessors;
}

void order_blocks(Draft& draft) {
  const auto loops = add_latches(draft.blocks, walk_depth_first(graph_of(draft.blocks)));
  std::vector<uint32_t> order = walk_depth_first(with_exits_first(draft.blocks, loops)).post_order;
  std::ranges::reverse(order);

  std::vector<uint32_t> position(draft.blocks.size());
  for (uint32_t i = 0; i < order.size(); ++i) position[order[i]] = i;
  std::vector<DraftBlock> ordered;
  for (const uint32_t block : order) {
    change_edges(ordered.emplace_back(std::move(draft.blocks[block])), [&](uint32_t to) { return position[to]; });
  }
  bypass_plain_latches(ordered);
  draft.blocks = std::move(ordered);
}

}  // namespace acu::sim::decode
