// printf shows a string as it was at the call, in whatever memory it lay, and takes a format chosen at run time.
#include "captured_output.h"

__global__ void print(int width, char letter) {
  __shared__ char shared[4];
  char own[4] = "own";
  own[width % 3] = letter;
  shared[0] = letter;
  shared[1] = '\0';
  printf(width > 3 ? "%s %s|%*d|%.*f|%hhu|%zu|%%\n" : "%s\n", own, shared, width, -7, 2, 0.125, 257, sizeof(long));
  shared[0] = own[0] = '!';
  printf("%s %s\n", own, shared);
}

int main() {
  const std::string got = outputOf([] {
    print<<<1, 1>>>(4, 'x');
    print<<<1, 1>>>(2, 'y');
  });
  CHECK(got == "oxn x|  -7|0.12|1|8|%\n!xn !\nowy\n!wy !\n");
  return finish();
}
