// __device__ and __constant__ variables start with their initialisers (addresses of other variables
// included), persist between launches and are the storage that the symbol APIs read and write.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include "check.h"
struct Config {
  char tag;
  double scale;
  int* target;
  const char* name;
};

__device__ int table[8] = {10, 11, 12, 13, 14, 15};
__device__ int* cursor = &table[2];
__device__ long long zeroed[100];
__constant__ float weights[4] = {0.5f, 1.5f, 2.5f, 3.5f};
__constant__ Config config = {'k', 4.0, table + 5, "symbol"};
namespace other {
__device__ int table = -1;
}

__device__ int next_ticket() {
  static int ticket = 100;
  return ticket++;
}
__global__ void step(int i, double* out) {
  out[0] = *cursor++;
  out[1] = weights[i] * config.scale + config.tag;
  out[2] = *config.target + config.name[i];
  out[3] = next_ticket();
  zeroed[50 + i] += other::table;
}
__global__ void ticket_and_store(int* slot) { *slot = next_ticket(); }

__global__ void classify(const void* const* addresses, int* spaces) {
  spaces[threadIdx.x] = __isGlobal(addresses[threadIdx.x]) + 2 * __isConstant(addresses[threadIdx.x]);
}
__global__ void list_addresses(const void** addresses) {
  addresses[0] = weights + 3;
  addresses[1] = &config;
  addresses[2] = config.name;
  addresses[3] = table;
}

int main() {
  const void** addresses = device_array<const void*>(4);
  int* spaces = device_array<int>(4);
  list_addresses<<<1, 1>>>(addresses);
  classify<<<1, 4>>>(addresses, spaces);
  CHECK((to_host(spaces, 4) == std::vector<int>{2, 2, 1, 1}));

  double* out = device_array<double>(4);
  step<<<1, 1>>>(1, out);
  CHECK((to_host(out, 4) == std::vector<double>{12, 6 + 'k', 15 + 'y', 100}));

  const int patch[3] = {-3, -4, -5};
  const float weight = 8;
  OK(cudaMemcpyToSymbol(table, patch, sizeof patch, 3 * sizeof(int)));
  OK(cudaMemcpyToSymbol(weights, &weight, sizeof weight, 2 * sizeof(float)));
  OK(cudaMemcpyToSymbol(other::table, patch, sizeof(int)));
  step<<<1, 1>>>(2, out);
  CHECK((to_host(out, 4) == std::vector<double>{-3, 32 + 'k', -5 + 'm', 101}));

  int *address = nullptr, *position = nullptr;
  size_t size = 0;
  OK(cudaGetSymbolAddress((void**)&address, table));
  OK(cudaGetSymbolSize(&size, table));
  OK(cudaMemcpyFromSymbol(&position, cursor, sizeof position));
  CHECK(size == 8 * sizeof(int) && position == address + 4);
  ticket_and_store<<<1, 1>>>(address + 7);
  CHECK((to_host(address, 8) == std::vector<int>{10, 11, 12, -3, -4, -5, 0, 102}));

  long long window[4];
  OK(cudaMemcpyFromSymbol(window, zeroed, sizeof window, 50 * sizeof(long long)));
  CHECK(window[0] == 0 && window[1] == -1 && window[2] == -3 && window[3] == 0);
  CHECK(cudaMemcpyToSymbol(table, patch, sizeof patch, 6 * sizeof(int)) == cudaErrorInvalidValue);
  return finish();
}
