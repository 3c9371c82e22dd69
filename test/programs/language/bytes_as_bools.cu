// Any byte but zero is true when it is read as a bool, and a copy keeps it, as under nvcc.
#include "check.h"

__global__ void convert(const bool* bools, int* numbers, bool* copies) {
  const bool value = bools[threadIdx.x];
  numbers[threadIdx.x] = 10 * (value != 0) + !bools[threadIdx.x];
  copies[threadIdx.x] = value;
}

int main() {
  const unsigned char* bytes = to_device<unsigned char>({0, 1, 2, 255});
  int* numbers = device_array<int>(4);
  auto* copies = device_array<unsigned char>(4);
  convert<<<1, 4>>>(reinterpret_cast<const bool*>(bytes), numbers, reinterpret_cast<bool*>(copies));
  CHECK((to_host(numbers, 4) == std::vector<int>{1, 10, 10, 10}));
  CHECK(to_host(copies, 4) == to_host(bytes, 4));
  return finish();
}
