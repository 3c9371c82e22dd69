// Calls that OpenCL C has no form for: recursion that lends out its locals, pointers to members, variadic functions.
// Control flow that nests deeper than a C compiler allows.
#include <cstdarg>

#include "same_as_host.h"

struct Trail {
  int steps[5];
  const Trail* previous;
};

__host__ __device__ int explore(Trail trail, int depth, int* visited) {
  int own = 0;
  ++*visited;
  trail.steps[depth % 5] += depth;
  if (depth == 0) {
    for (const Trail* at = &trail; at; at = at->previous) own = own * 3 + at->steps[*visited % 5];
    return own;
  }
  Trail next = trail;
  next.previous = &trail;
  const int left = explore(next, depth - 1, &own);
  return left + 7 * explore(next, depth / 2, visited) + own + trail.steps[depth % 5];
}

struct Counter {
  int value;
  __host__ __device__ int doubled() const { return 2 * value; }
  __host__ __device__ virtual int squared() const { return value * value; }
  __host__ __device__ explicit Counter(int start) : value(start) {}
};

__host__ __device__ __noinline__ int call(const Counter& counter, int (Counter::*member)() const) {
  return (counter.*member)();
}

__host__ __device__ __noinline__ double total(int count, ...) {
  va_list items;
  va_start(items, count);
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += i % 2 ? va_arg(items, double) : va_arg(items, int);
  va_end(items);
  return sum;
}

template <int Depth>
__host__ __device__ __forceinline__ void descend(volatile int* out, int limit) {
  if (*out >= limit) return;
  *out = *out + 1;
  if constexpr (Depth > 0) descend<Depth - 1>(out, limit);
}

struct Calls {
  struct Results {
    int explored, visited, member, depth;
    double sum;
  };

  __host__ __device__ void operator()(int n, Results& out) const {
    out.explored = explore({{n, 1, 2, 3, 4}, nullptr}, n, &out.visited);
    out.member = call(Counter(n + 3), n % 2 ? &Counter::doubled : &Counter::squared);
    out.sum = total(n % 4, n, 0.5, 100);
    descend<300>(&out.depth, 50 * n);
  }
};

__device__ __noinline__ unsigned field_of(const uint3& index, int field) { return (&index.x)[field]; }
__device__ __noinline__ const dim3& block_shape() { return blockDim; }

__global__ void builtin_addresses(unsigned* out) {
  const auto copy = threadIdx;
  out[copy.y * block_shape().x + copy.x] = 10 * field_of(threadIdx, 1) + field_of(threadIdx, 0);
}

__device__ __noinline__ int sink(int depth) {
  volatile int frame[8] = {depth};
  return depth == 0 ? 0 : sink(depth - 1) + frame[0];
}
__global__ void go_deep(int depth, int* out) { *out = sink(depth); }

int main() {
  check_same_as_host<Calls, Calls::Results>(std::vector<int>{0, 1, 2, 3, 4, 5, 6, 7});

  unsigned* fields = device_array<unsigned>(6);
  builtin_addresses<<<1, dim3(3, 2)>>>(fields);
  CHECK((to_host(fields, 6) == std::vector<unsigned>{0, 1, 2, 10, 11, 12}));

  int* sum = device_array<int>(1);
  OK(cudaDeviceSetLimit(cudaLimitStackSize, 16384));
  go_deep<<<1, 1>>>(300, sum);
  CHECK(to_host(sum, 1)[0] == 300 * 301 / 2);
  go_deep<<<1, 1>>>(100000, sum);
  CHECK(cudaDeviceSynchronize() != cudaSuccess);
  return finish();
}
