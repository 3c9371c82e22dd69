// A format that does not match its arguments prints what it can, and reads nothing that it was not given.
// flags: -w
// oclgrind:
#include <climits>

#include "captured_output.h"

__global__ void strayPercent(int* reached) {
  printf("100% \n");
  printf("%d\n", 5);
  printf("%");
  *reached = 1;
}
__global__ void noArguments(const char* format) { printf(format); }
__global__ void twoNumbers(const char* format, int first, int second) { printf(format, first, second); }
__global__ void numberAndString(const char* format, int number, const char* text) { printf(format, number, text); }
__global__ void ownBuffer(const char* format) {
  const struct {
    int number;
    const char* text;
  } items{7, "days"};
  vprintf(format, reinterpret_cast<const char*>(&items));
  vprintf(format, nullptr);
}

template <class... Arguments>
std::string printed(void (*kernel)(const char*, Arguments...), const std::string& format, Arguments... arguments) {
  const char* onDevice = to_device(std::vector<char>(format.c_str(), format.c_str() + format.size() + 1));
  return outputOf([&] { kernel<<<1, 1>>>(onDevice, arguments...); });
}

int main() {
  int* reached = device_array<int>(1);
  CHECK(outputOf([&] { strayPercent<<<1, 1>>>(reached); }) == "100% \n5\n%");
  CHECK(to_host(reached, 1)[0] == 1);

  CHECK(printed(noArguments, "%d %y %s %*f %n %lld %") == "%d %y %s %*f %n %lld %");
  CHECK(printed(twoNumbers, "%d %d %d %s", 1, 2) == "1 2 %d %s");
  CHECK(printed(twoNumbers, "%d %f %d", 1, 2) == "1 %f %d");
  CHECK(printed(twoNumbers, "%y %d %1$d %l5d %d", 1, 2) == "%y 1 %1$d %l5d 2");
  CHECK(printed(twoNumbers, "50% sure", 1, 2) == "50(invalid)ure");
  CHECK(printed(twoNumbers, "%*d|", INT_MAX, 2) == "%*d|");
  CHECK(printed(twoNumbers, "%*d|", INT_MIN, 2) == "%*d|");
  CHECK(printed(twoNumbers, "%99999999999999999999d %d", 1, 2) == "%99999999999999999999d 2");
  CHECK(printed(twoNumbers, "%*d", 100000, 2) == std::string(99999, ' ') + "2");

  const char* const null = nullptr;
  const char* unterminated = to_device(std::vector<char>{'a', 'b', 'c'});
  CHECK(printed(numberAndString, "%d %s", 1, null) == "1 (null)");
  CHECK(printed(numberAndString, "%.*s|", 3, unterminated) == "abc|");
  CHECK(printed(numberAndString, "%d%5.2s|", 1, unterminated) == "1   ab|");
  CHECK(printed(numberAndString, "%*.3s|", -4, unterminated) == "abc |");
  CHECK(printed(ownBuffer, "%d %s,") == "7 days,%d %s,");
  return finish();
}
