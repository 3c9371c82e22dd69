// System calls and signal settings work on memory that kernels have just changed, and while kernels run elsewhere.
// also with: COCL_SHARE_HOST_MEMORY=0 COCL_SHARE_HOST_MEMORY=never
// flags: -lpthread
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <thread>

#include "kinds.h"

constexpr int kN = 200000;
constexpr ssize_t kBytes = kN * sizeof(int);

void add_and_wait(int* data, int addend) {
  add(data, kN, addend);
  OK(cudaDeviceSynchronize());
}

void files(int* data) {
  std::FILE* file = std::tmpfile();
  const iovec whole{data, kBytes};
  add_and_wait(data, 3);
  CHECK(pwritev(fileno(file), &whole, 1, 0) == kBytes);
  add_and_wait(data, 100);
  CHECK(syscall(SYS_pread64, fileno(file), data, kBytes, 0) == kBytes);
  add_and_wait(data, 4);
  CHECK(std::fwrite(data, 1, kBytes, file) == kBytes && std::fflush(file) == 0);
  add_and_wait(data, 100);
  CHECK(preadv(fileno(file), &whole, 1, 0) == kBytes);
  add_and_wait(data, 1);
  CHECK(all(data, kN, 8));
  std::fclose(file);
}

void sockets(int* data) {
  int ends[2];
  OK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
  iovec part{data, 1000 * sizeof(int)};
  msghdr message{};
  message.msg_iov = &part;
  message.msg_iovlen = 1;
  add_and_wait(data, 1);
  CHECK(sendmsg(ends[0], &message, 0) == 4000);
  add_and_wait(data, 10);
  CHECK(recvmsg(ends[1], &message, MSG_WAITALL) == 4000);
  add_and_wait(data, 1);
  CHECK(all(data, 1000, 10) && all(data + 1000, kN - 1000, 20));
  for (const int end : ends) close(end);
}

void writer_thread(const int* finished, Kind kind) {
  const HostVisible<int> busy(kind, 32);
  std::atomic<bool> done{false};
  std::thread writer([&] {
    for (int round = 0; round < 20; ++round) {
      std::FILE* file = std::tmpfile();
      CHECK(std::fwrite(finished, 1, kBytes, file) == kBytes);
      std::fclose(file);
    }
    done = true;
  });
  int launches = 0;
  for (; !done; ++launches) {
    add(busy, 32, 1);
    OK(cudaDeviceSynchronize());
  }
  writer.join();
  CHECK(all(busy, 32, launches));
}

void on_crash(int) { _exit(3); }

int main() {
  signal(SIGSEGV, on_crash);
  sigset_t everything;
  sigfillset(&everything);
  OK(sigprocmask(SIG_BLOCK, &everything, nullptr));
  for (const Kind kind : kKinds) {
    const HostVisible<int> data(kind, kN);
    files(data);
    sockets(data);
    writer_thread(data, kind);
  }
  // With a file open for direct I/O, the runtime must assume that pages change without being touched.
  const int direct = open("/proc/self/exe", O_RDONLY | O_DIRECT);
  files(HostVisible<int>(Kind::Managed, kN));
  close(direct);
  CHECK(signal(SIGSEGV, SIG_DFL) == on_crash);
  return finish();
}
