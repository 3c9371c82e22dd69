// 600 live allocations totalling 1.5 GB are distinct, and one kernel reaches all of them through a table of
// pointers. A single 1 GB allocation is addressable up to its last byte.
#include "check.h"

#include <algorithm>

struct Block {
  unsigned* words;
  size_t count;
};

__global__ void stamp_ends(const Block* blocks, int n) {
  const int b = blockIdx.x * blockDim.x + threadIdx.x;
  if (b < n) blocks[b].words[blocks[b].count - 1] = blocks[b].words[0] * 3 + 1;
}

__global__ void stamp_tail(unsigned char* bytes, size_t size) {
  bytes[size - 1 - threadIdx.x] = bytes[0] + threadIdx.x;
}

int main() {
  const size_t sizes[] = {8, 4100, 300000, 1 << 20, 4 << 20, 9453012};  // These add up to 15,000,000 bytes.
  std::vector<Block> blocks(600);
  for (unsigned b = 0; b < 600; ++b) {
    blocks[b].count = sizes[b % 6] / sizeof(unsigned);
    OK(cudaMalloc(&blocks[b].words, sizes[b % 6]));
    OK(cudaMemcpy(blocks[b].words, &b, sizeof b, cudaMemcpyHostToDevice));
  }
  stamp_ends<<<5, 128>>>(to_device(blocks), 600);
  for (unsigned b = 0; b < 600; ++b) CHECK(to_host(blocks[b].words + blocks[b].count - 1, 1)[0] == b * 3 + 1);

  std::sort(blocks.begin(), blocks.end(), [](Block a, Block b) { return a.words < b.words; });
  for (int b = 1; b < 600; ++b) CHECK(blocks[b - 1].words + blocks[b - 1].count <= blocks[b].words);
  for (Block block : blocks) OK(cudaFree(block.words));

  const size_t size = size_t(1) << 30;
  unsigned char* huge;
  OK(cudaMalloc(&huge, size));
  OK(cudaMemset(huge, 100, 1));
  stamp_tail<<<1, 64>>>(huge, size);
  const auto tail = to_host(huge + size - 64, 64);
  for (int i = 0; i < 64; ++i) CHECK(tail[63 - i] == 100 + i);
  OK(cudaFree(huge));
  return finish();
}
