// A pointer to managed, mapped or registered memory has one value: a kernel may store it, compare it and follow it.
// also with: COCL_SHARE_HOST_MEMORY=0 COCL_SHARE_HOST_MEMORY=never
// oclgrind:
#include <cassert>

#include "kinds.h"

struct Node {
  Node* next;
  int value;
  float weight;
};
constexpr int kNodes = 32;

__global__ void chain(Node* nodes) { nodes[threadIdx.x] = {&nodes[(threadIdx.x + 1) % kNodes], int(threadIdx.x), 0}; }

__global__ void count_links_to(const Node* nodes, const Node* target, int* count) {
  if (nodes[threadIdx.x].next == target) atomicAdd(count, 1);
}

__device__ __noinline__ void visit(Node* node) {
  atomicAdd(&node->value, 1);
  atomicAdd(&node->weight, 0.5f);
}

// The nodes are no argument of the kernel.
__global__ void walk(Node** head) {
  __shared__ Node* start;
  if (threadIdx.x == 0) start = *head;
  __syncthreads();
  Node* node = start;
  for (unsigned step = 0; step < threadIdx.x; ++step) node = node->next;
  visit(node);
}

struct Cursor {
  int* place;
  int data[2];
  int sum;
};

__global__ void write_both_ways(Cursor* cursor) {
  *cursor->place = 42;
  cursor->sum = cursor->data[0] + cursor->data[1];
}

__global__ void add_through_integer(uintptr_t address) { *reinterpret_cast<int*>(address) += 5; }
__global__ void count_from_one(int* values) { values[threadIdx.x + 1] += 7; }
__global__ void unrelated(const int* word) { assert(*word == 7); }

void linked(Kind kind) {
  const HostVisible<Node> nodes(kind, kNodes);
  chain<<<1, kNodes>>>(nodes);
  int* count = to_device(std::vector<int>{0});
  count_links_to<<<1, kNodes>>>(nodes, &nodes[3], count);
  CHECK(to_host(count, 1)[0] == 1);
  for (int i = 0; i < kNodes; ++i) CHECK(nodes[i].next == &nodes[(i + 1) % kNodes]);

  nodes[9].value = 100;
  walk<<<1, kNodes>>>(to_device(std::vector<Node*>{&nodes[5]}));
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < kNodes; ++i) CHECK(nodes[i].value == (i == 9 ? 101 : i + 1) && nodes[i].weight == 0.5f);
}

void aliased(Kind kind) {
  const HostVisible<Cursor> cursor(kind, 1);
  cursor->place = &cursor->data[1];
  write_both_ways<<<1, 1>>>(cursor);
  add_through_integer<<<1, 1>>>(reinterpret_cast<uintptr_t>(&cursor->sum));
  unrelated<<<1, 1>>>(to_device(std::vector<int>{7}));
  OK(cudaDeviceSynchronize());
  CHECK(cursor->sum == 47 && cursor->data[1] == 42);
}

void before_the_start(Kind kind) {
  const HostVisible<int> values(kind, 32);
  count_from_one<<<1, 32>>>(values - 1);
  OK(cudaDeviceSynchronize());
  CHECK(all(values, 32, 7));
}

int main() {
  for (const Kind kind : kKinds) {
    before_the_start(kind);
    linked(kind);
    aliased(kind);
  }
  return finish();
}
