// Device pointers are plain values: they can live in device memory, point into the middle of any
// allocation, pass from one kernel to the next and survive a round trip through an integer.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include <cstdint>
#include "check.h"
constexpr int kPools = 3, kNodes = 30;
struct Node {
  int value;
  Node* next;
  float* row;
};

__global__ void walk(Node* const* heads, int* sums, Node** tails) {
  int sum = 0;
  Node* last = nullptr;
  for (Node* n = heads[threadIdx.x]; n != nullptr; n = n->next) {
    sum += n->value + (n->row ? int(n->row[1]) : 0);
    last = n;
  }
  sums[threadIdx.x] = sum;
  tails[threadIdx.x] = last;
}
__global__ void tag_rows(float** rows, uintptr_t* tagged) {
  tagged[threadIdx.x] = (reinterpret_cast<uintptr_t>(rows[threadIdx.x]) + sizeof(float)) | (threadIdx.x & 3);
}
__global__ void write_tagged(const uintptr_t* tagged) {
  const uintptr_t word = tagged[threadIdx.x];
  *reinterpret_cast<float*>(word & ~uintptr_t(3)) = 100.0f * (word & 3) + threadIdx.x;
}

int main() {
  Node* pools[kPools];
  float* matrices[2] = {device_array<float>(kNodes * 3), device_array<float>(kNodes * 3)};
  for (auto& pool : pools) pool = device_array<Node>(kNodes / kPools);
  auto node = [&](int i) { return i < kNodes ? pools[i % kPools] + i / kPools : nullptr; };
  std::vector<float*> rows;
  std::vector<Node*> heads;
  for (int i = 0; i < kNodes; ++i) {
    rows.push_back(matrices[i & 1] + 3 * i);
    const Node n{i * i, node(i + 1), i % 5 ? rows[i] : nullptr};
    OK(cudaMemcpy(node(i), &n, sizeof n, cudaMemcpyHostToDevice));
    heads.push_back(node(i));
  }
  heads.push_back(nullptr);

  uintptr_t* tagged = device_array<uintptr_t>(kNodes);
  int* sums = device_array<int>(kNodes + 1);
  Node** tails = device_array<Node*>(kNodes + 1);
  tag_rows<<<1, kNodes>>>(to_device(rows), tagged);
  write_tagged<<<1, kNodes>>>(tagged);  // neither matrix is an argument of any kernel
  walk<<<1, kNodes + 1>>>(to_device(heads), sums, tails);

  const auto words = to_host(tagged, kNodes);
  const auto got = to_host(sums, kNodes + 1);
  const auto last = to_host(tails, kNodes + 1);
  CHECK(got[kNodes] == 0 && last[kNodes] == nullptr);
  for (int i = kNodes - 1, want = 0; i >= 0; --i) {
    want += i * i + (i % 5 ? 100 * (i & 3) + i : 0);
    CHECK(got[i] == want);
    CHECK(last[i] == node(kNodes - 1));
    CHECK(words[i] == reinterpret_cast<uintptr_t>(rows[i] + 1) + (i & 3));
  }
  CHECK(to_host(last[0], 1)[0].value == 29 * 29);  // the host may use a pointer a kernel produced
  return finish();
}
