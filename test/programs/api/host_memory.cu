// Memory that both sides see: pinned, mapped, registered and managed. Pointers stored inside managed
// memory, and __managed__ variables, mean the same on the host and in kernels.
// also with: COCL_SHARE_HOST_MEMORY=0 COCL_SHARE_HOST_MEMORY=never
// oclgrind:
#include "check.h"

struct Node {
  int value;
  Node* next;
};
__managed__ int visited = 1000;
__managed__ Node* head;

__global__ void add_index(int* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += i;
}

__global__ void double_and_reverse() {
  Node* reversed = nullptr;
  while (Node* node = head) {
    head = node->next;
    node->value *= 2, node->next = reversed;
    reversed = node;
    ++visited;
  }
  head = reversed;
}

cudaMemoryType type_of(const void* p) {
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, p));
  return attributes.type;
}

// No copies: the host writes, a kernel updates, and the host reads after synchronising.
void update_in_place(int* host, int* device, int n) {
  for (int round = 1; round <= 2; ++round) {
    for (int i = 0; i < n; ++i) host[i] = round;
    add_index<<<(n + 127) / 128, 128>>>(device, n);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < n; ++i) CHECK(host[i] == round + i);
  }
}

int main() {
  const int n = 4096;
  int *pinned, *mapped, *managed, *alias;
  OK(cudaMallocHost(&pinned, n * sizeof(int)));
  CHECK(type_of(pinned) == cudaMemoryTypeHost);
  update_in_place(pinned, pinned, n);  // Unified addressing: a pinned pointer is valid in kernels.
  OK(cudaFreeHost(pinned));

  OK(cudaHostAlloc(&mapped, n * sizeof(int), cudaHostAllocMapped));
  OK(cudaHostGetDevicePointer(&alias, mapped, 0));
  update_in_place(mapped + 5, alias + 5, n - 5);
  OK(cudaFreeHost(mapped));

  int* ordinary = static_cast<int*>(std::aligned_alloc(4096, n * sizeof(int)));
  OK(cudaHostRegister(ordinary, n * sizeof(int), cudaHostRegisterMapped));
  OK(cudaHostGetDevicePointer(&alias, ordinary, 0));
  CHECK(type_of(ordinary + 9) == cudaMemoryTypeHost);
  update_in_place(ordinary, alias, n);
  OK(cudaHostUnregister(ordinary));
  CHECK(type_of(ordinary) == cudaMemoryTypeUnregistered && ordinary[7] == 9);
  std::free(ordinary);

  OK(cudaMallocManaged(&managed, n * sizeof(int)));
  CHECK(type_of(managed + 1) == cudaMemoryTypeManaged);
  update_in_place(managed, managed, n);
  OK(cudaFree(managed));

  CHECK(visited == 1000 && head == nullptr);
  for (int value = 40; value >= 1; --value) {  // Each node is an allocation of its own.
    Node* node;
    OK(cudaMallocManaged(&node, sizeof(Node)));
    *node = {value, head};
    head = node;
  }
  visited += 5;
  double_and_reverse<<<1, 1>>>();
  OK(cudaDeviceSynchronize());
  int expected = 80;
  for (Node* node = head; node && expected >= 0; node = node->next, expected -= 2) CHECK(node->value == expected);
  CHECK(expected == 0 && visited == 1045);
  return finish();
}
