#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include <cstdio>
#include <vector>

int main() {
  thrust::device_vector<int> numbers = std::vector<int>{3, 9, 1, 8, 2, 5};
  thrust::sort(numbers.begin(), numbers.end(), [] __device__(int a, int b) { return a > b; });
  std::printf("sorted:");
  for (const int number : numbers) std::printf(" %d", number);
  std::puts("");
}
