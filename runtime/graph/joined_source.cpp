#include "runtime/graph/joined_source.h"

#include "runtime/support/text.h"

namespace cocl::runtime {
namespace {

// Threads end one by one, as in a kernel of their own: a barrier here would be taken for the part's by threads that
// returned early.
constexpr const char* kPtxSignals = R"(
#define IDLE_THREADS_END 1

void await_blocks(global uint* counter, uint wanted) {
  uint seen;
#ifdef HAS_ACQUIRE_FENCE
  do asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
  while (seen != wanted);
  asm volatile("fence.acquire.gpu;" : : : "memory");
#else
  do asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
  while (seen != wanted);
#endif
}

void end_thread(local uint* running, global uint* counter) {
  uint together, lower, left;
  asm volatile("activemask.b32 %0; bar.warp.sync %0; mov.u32 %1, %%lanemask_lt;" : "=r"(together), "=r"(lower) : : "memory");
  if (together & lower) return;
  asm volatile("atom.acq_rel.cta.shared.add.u32 %0, [%1], %2;"
               : "=r"(left) : "r"((uint)(ulong)running), "r"(-popcount(together)) : "memory");
  if (left == popcount(together)) asm volatile("red.release.gpu.global.add.u32 [%0], 1;" : : "l"(counter) : "memory");
}
)";

// These are enough only where memory is coherent, as on a CPU.
constexpr const char* kPlainSignals = R"(
#define IDLE_THREADS_END 0

void await_blocks(global uint* counter, uint wanted) {
  while (atomic_add(counter, 0) != wanted) {}
}

void end_thread(local uint* running, global uint* counter) {
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  if (atomic_dec(running) == 1) atomic_inc(counter);
}
)";

constexpr const char* kStart = R"(
typedef struct { uint granule_shift, records, record_words, counters, launch; } layout;
typedef struct { uint first_group, awaited_blocks, followers, part, grid_x, grid_y, grid_z, threads; } record;

void transfer(local const ulong* packed, uint first) {
  global uint* to = (global uint*)packed[0];
  global const uint* from = (global const uint*)packed[1];
  const uint words = (uint)packed[2], value = packed[2] >> 32;
  for (uint round = 0, at = first; round < TRANSFER_WORDS && at < words; ++round, at += ITEMS)
    to[at] = from ? from[at] : value;
}

__attribute__((reqd_work_group_size(ITEMS, 1, 1)))
kernel void joined(global uint* table, layout at) {
  local char shared[SHARED_BYTES] __attribute__((aligned(128)));
  local ulong staged[2][ARGUMENT_WORDS];
  local uint running;
  const uint group = get_group_id(0), item = get_local_id(0), first = table[group >> at.granule_shift];
  global const record* stored = (global const record*)(table + at.records + first * at.record_words);
  global uint* counter = table + at.counters + first * COUNTER_WORDS;
  record own = *stored;
  const uint block = group - own.first_group, blocks = own.grid_x * own.grid_y * own.grid_z, row = block / own.grid_x;
  const uint block_x = block % own.grid_x, block_y = row % own.grid_y, block_z = row / own.grid_y;
  const uint last = block < blocks ? own.followers : 0;
  for (uint step = 0;; ++step) {
    local ulong* packed = staged[step % 2];
    for (uint word = item; word < ARGUMENT_WORDS; word += ITEMS) packed[word] = ((global const ulong*)(stored + 1))[word];
    if (item == 0 && step == last) running = own.threads;
    if (item == 0 && step == 0 && block < blocks) await_blocks(counter, at.launch * own.awaited_blocks);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const bool is_idle = block >= blocks || item >= own.threads;
    if (IDLE_THREADS_END && is_idle && step == last) return;
    if (!is_idle) switch (own.part) {
    default: transfer(packed, block * ITEMS * TRANSFER_WORDS + item); break;
)";

constexpr const char* kEnd = R"(    }
    if (step == last) break;
    stored = (global const record*)((global const uint*)stored + at.record_words);
    own = *stored;
  }
  if (block < blocks && item < own.threads) end_thread(&running, counter + (last + 1) * COUNTER_WORDS);
}
)";

std::string callOf(const image::KernelCode& part, size_t number) {
  std::string call =
      text("    case ", number, ": {\n      union { ", part.entry,
           "_arguments fields; ulong words[ARGUMENT_WORDS]; } arguments;\n",
           "      for (uint word = 0; word < sizeof arguments.fields / 8; ++word) arguments.words[word] = "
           "packed[word];\n");
  std::string rest;
  for (const image::Argument& argument : part.arguments) {
    if (argument.kind == image::ArgumentKind::DynamicShared) rest += ", (local void*)shared";
    if (argument.kind != image::ArgumentKind::Place) continue;
    const auto [x, y, z] = part.block;
    call += text("      union { uint numbers[10]; ", part.entry, "_place fields; } place = {{item % ", x, ", item / ",
                 x, " % ", y, ", item / ", x * y, " % ", z,
                 ", block_x, block_y, block_z, own.grid_x, own.grid_y, own.grid_z}};\n");
    rest += ", place.fields";
  }
  return text(call, "      ", part.entry, "(arguments.fields", rest, ");\n      break;\n    }\n");
}

}  // namespace

std::string joinedSource(std::span<const image::KernelCode* const> parts, const JoinedShape& shape,
                         const image::Target& target) {
  // An acquiring load empties the cache each time, and a fence does so once.
  constexpr uint32_t kFirstWithAcquireFence = 90;
  std::string source = target.computeCapability >= kFirstWithAcquireFence ? "#define HAS_ACQUIRE_FENCE\n" : "";
  for (const image::KernelCode* part : parts) source += part->source + "\n";
  source += text("#define ITEMS ", shape.groupItems, "\n#define SHARED_BYTES ", std::max(shape.sharedBytes, 1U),
                 "\n#define ARGUMENT_WORDS ", shape.argumentBytes / sizeof(uint64_t), "\n#define COUNTER_WORDS ",
                 kWordsPerCounter, "\n#define TRANSFER_WORDS ", kWordsPerTransferThread, "\n",
                 target.ptx ? kPtxSignals : kPlainSignals, kStart);
  for (size_t index = 0; index < parts.size(); ++index) source += callOf(*parts[index], index + 1);
  return source + kEnd;
}

}  // namespace cocl::runtime
