// Parameters beyond what OpenCL can pass, of odd types, and pointers that point to no allocation.
// oclgrind:
#include <cstdint>

#include "check.h"

constexpr int kEntries = 7000;
struct Large {
  int* out;
  int entries[kEntries];
};
struct alignas(32) Aligned {
  short values[16];
};
#pragma pack(push, 1)
struct Packed {
  char tag;
  double value;
  int* out;
};
#pragma pack(pop)

__global__ void large(char bias, Large table) { table.out[threadIdx.x] = table.entries[threadIdx.x * 1000] + bias; }

__global__ void odd(char first, Aligned aligned, __int128 wide, Packed packed) {
  packed.out[threadIdx.x] = first + aligned.values[threadIdx.x] + int(wide >> 100) + packed.tag + int(packed.value);
}

__global__ void foreign(const char* null, const char* stray, uintptr_t* out) {
  out[0] = null == nullptr;
  out[1] = stray == nullptr;
  out[2] = reinterpret_cast<uintptr_t>(stray + 1);
}

struct Defaults {
  int2 first;
  int2 second;
  const int2* stored;
};

// Each thread reads through an address that may be a field's.
__global__ void chosen(Defaults defaults, int* out) {
  const int2& field = threadIdx.x == 0 ? defaults.first : defaults.second;
  const int2& pair = defaults.stored != nullptr && threadIdx.x == 2 ? *defaults.stored : field;
  out[threadIdx.x] = 10 * pair.x + pair.y;
}

int main() {
  static Large table;
  table.out = device_array<int>(7);
  for (int i = 0; i < kEntries; ++i) table.entries[i] = i / 10;
  large<<<1, 7>>>(1, table);
  CHECK((to_host(table.out, 7) == std::vector<int>{1, 101, 201, 301, 401, 501, 601}));

  odd<<<1, 3>>>(1, Aligned{{10, 20, 30}}, __int128(100) << 100, Packed{2, 3000.5, table.out});
  CHECK((to_host(table.out, 3) == std::vector<int>{3113, 3123, 3133}));

  auto* words = device_array<uintptr_t>(3);
  foreign<<<1, 1>>>(nullptr, reinterpret_cast<const char*>(0x1234), words);
  CHECK((to_host(words, 3) == std::vector<uintptr_t>{1, 0, 0x1235}));

  chosen<<<1, 3>>>({{1, 2}, {3, 4}, nullptr}, table.out);
  chosen<<<1, 3>>>({{1, 2}, {3, 4}, to_device(std::vector<int2>{{5, 6}})}, table.out + 3);
  CHECK((to_host(table.out, 6) == std::vector<int>{12, 34, 34, 12, 34, 56}));
  return finish();
}
