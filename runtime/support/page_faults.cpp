#include "runtime/support/page_faults.h"

#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <thread>

#include "runtime/support/files.h"
#include "runtime/support/process_state.h"

namespace cocl::runtime::page_faults {
namespace {

// An administrator allows userfaultfd by a capability, a sysctl, or access to the device file, so both are tried.
int openDescriptor() {
  int descriptor = static_cast<int>(syscall(SYS_userfaultfd, O_CLOEXEC));
  if (const int device = descriptor < 0 ? open("/dev/userfaultfd", O_RDWR | O_CLOEXEC) : -1; device >= 0) {
    descriptor = ioctl(device, USERFAULTFD_IOC_NEW, O_CLOEXEC);
    close(device);
  }
  uffdio_api wanted{.api = UFFD_API, .features = UFFD_FEATURE_MISSING_SHMEM | UFFD_FEATURE_MINOR_SHMEM, .ioctls = 0};
  if (descriptor < 0 || ioctl(descriptor, UFFDIO_API, &wanted) == 0) return descriptor;
  close(descriptor);
  return -1;
}

int descriptor() {
  static const int opened = openDescriptor();
  return opened;
}

void serveFaults(void (*serve)(Address)) {
  uffd_msg message{};
  for (ssize_t got = 0; got >= 0 || errno == EINTR;) {
    got = read(descriptor(), &message, sizeof message);
    if (got > 0 && message.event == UFFD_EVENT_PAGEFAULT) serve(message.arg.pagefault.address);
  }
}

}  // namespace

bool available() { return descriptor() >= 0; }

void watch(Address begin, size_t bytes, void (*serve)(Address)) {
  static std::once_flag started;
  std::call_once(started, [&] {
    const BlockedSignals signals;
    std::thread(serveFaults, serve).detach();
  });
  uffdio_register request{
      .range = {begin, bytes}, .mode = UFFDIO_REGISTER_MODE_MISSING | UFFDIO_REGISTER_MODE_MINOR, .ioctls = 0};
  // A forked child does not inherit the mapping: no thread would serve its faults, so it would read stale data.
  require(ioctl(descriptor(), UFFDIO_REGISTER, &request) == 0 && madvise(pointerTo(begin), bytes, MADV_DONTFORK) == 0,
          cudaErrorMemoryAllocation);
}

// A failure is ignored, since a page that stays unmapped simply faults again.
void map(Address begin, size_t bytes) {
  uffdio_continue request{.range = {begin, bytes}, .mode = UFFDIO_CONTINUE_MODE_DONTWAKE, .mapped = 0};
  ioctl(descriptor(), UFFDIO_CONTINUE, &request);
}

void unmap(Address begin, size_t bytes) {
  if (madvise(pointerTo(begin), bytes, MADV_DONTNEED) == 0) return;
  // Locked pages cannot be dropped, and the program may have locked its memory.
  munlock(pointerTo(begin), bytes);
  if (madvise(pointerTo(begin), bytes, MADV_DONTNEED) != 0)
    fail(cudaErrorOperatingSystem, "the system would not unmap pages of managed memory");
}

void resume(Address begin, size_t bytes) {
  uffdio_range range{begin, bytes};
  ioctl(descriptor(), UFFDIO_WAKE, &range);
}

bool mayMissWrites() {
  const std::string status = readFile("/proc/self/status").value_or("");
  const size_t pinned = status.find("VmPin:");
  if (pinned == std::string::npos || std::strtol(&status[pinned + sizeof "VmPin:"], nullptr, 10) != 0) return true;
  return std::ranges::any_of(std::filesystem::directory_iterator("/proc/self/fd"), [](const auto& file) {
    const int flags = fcntl(std::stoi(file.path().filename()), F_GETFL);
    return flags >= 0 && (flags & O_DIRECT) != 0;
  });
}

size_t pageBytes() { return sysconf(_SC_PAGESIZE); }

}  // namespace cocl::runtime::page_faults
