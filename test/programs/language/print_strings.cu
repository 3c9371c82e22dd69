// printf shows a string as it was at the call, in whatever memory it lay, and takes a format chosen at run time.
#include <unistd.h>

#include <string>

#include "check.h"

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
  std::FILE* capture = std::tmpfile();
  OK(capture == nullptr);
  const int saved = dup(STDOUT_FILENO);
  dup2(fileno(capture), STDOUT_FILENO);
  print<<<1, 1>>>(4, 'x');
  print<<<1, 1>>>(2, 'y');
  const cudaError_t status = cudaDeviceSynchronize();
  std::fflush(stdout);
  dup2(saved, STDOUT_FILENO);
  OK(status);

  std::string got(200, '\0');
  CHECK(std::fseek(capture, 0, SEEK_SET) == 0);
  got.resize(std::fread(got.data(), 1, got.size(), capture));
  CHECK(got == "oxn x|  -7|0.12|1|8|%\n!xn !\nowy\n!wy !\n");
  return finish();
}
