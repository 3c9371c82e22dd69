// Host code that overflows an int wraps, as it does when nvcc hands it to gcc.
// flags: -O2
#include "check.h"

__attribute__((noinline)) int count_squares(const int* values, int count) {
  int matches = 0;
  for (int i = 0; i < count; ++i) matches += values[i] == i * i;
  return matches;
}

__attribute__((noinline)) bool grows(int value) { return value + 1 > value; }

int main() {
  std::vector<int> squares(70000);
  for (unsigned i = 0; i < squares.size(); ++i) squares[i] = static_cast<int>(i * i);
  CHECK(count_squares(squares.data(), 70000) == 70000);
  const volatile int largest = 0x7FFFFFFF;
  CHECK(!grows(largest));
  return finish();
}
