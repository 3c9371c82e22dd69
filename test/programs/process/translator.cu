// The translator's process serves many threads at once, and a program can do as if it were not there.
// environment: COCL_CACHE_MIB=0
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#include "check.h"

template <int kValue>
__global__ void put(int* out) {
  *out = kValue;
}

template <int kValue>
void launchNewKernel() {
  int* out = device_array<int>(1);
  put<kValue><<<1, 1>>>(out);
  CHECK(to_host(out, 1)[0] == kValue);
}

// Puts a socket of the program's own under the number of each of libcocl's, and gives the other end.
int takeOverSockets() {
  int ends[2];
  OK(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, ends));
  int taken = 0;
  for (int number = STDERR_FILENO + 1; number < 256; ++number) {
    int type = 0;
    socklen_t bytes = sizeof type;
    if (number == ends[0] || number == ends[1] || getsockopt(number, SOL_SOCKET, SO_TYPE, &type, &bytes) != 0) continue;
    if (type == SOCK_SEQPACKET && dup2(ends[0], number) == number) ++taken;
  }
  CHECK(taken >= 1);
  return ends[1];
}

int main() {
  // Children that are forked before CUDA starts each get a translator.
  for (int child = 0; child < 2; ++child) {
    if (fork() != 0) continue;
    launchNewKernel<1>();
    std::exit(checks_failed == 0 ? 0 : 1);
  }
  int pipeEnds[2];
  OK(pipe2(pipeEnds, O_NONBLOCK));
  int status = 0;
  for (int child = 0; child < 2; ++child) CHECK(wait(&status) > 0 && status == 0);

  std::thread threads[] = {std::thread(launchNewKernel<2>), std::thread(launchNewKernel<3>),
                           std::thread(launchNewKernel<4>), std::thread(launchNewKernel<2>)};
  for (std::thread& thread : threads) thread.join();

  // It holds no pipe of the program open, and is no child to wait for.
  char byte = 0;
  close(pipeEnds[1]);
  CHECK(read(pipeEnds[0], &byte, 1) == 0);
  CHECK(waitpid(-1, nullptr, WNOHANG) == -1 && errno == ECHILD);

  const int own = takeOverSockets();
  launchNewKernel<5>();
  CHECK(read(own, &byte, 1) == -1 && errno == EAGAIN);
  return finish();
}
