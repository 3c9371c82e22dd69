// The C library's I/O functions, for managed memory. The system does not raise a fault for an inaccessible page, it
// fails the call. So libcocl defines these functions too: each fetches its buffer and then calls the real one.
#include <dlfcn.h>
#include <sys/types.h>

#include <atomic>

#include "runtime/memory/pager.h"

namespace cocl::runtime::pager {
// The layout of iovec. The system's headers are avoided, since they rename and inline these functions.
struct Piece {
  void* base;
  size_t bytes;
};

namespace {

constexpr int kMostPieces = 1024;

void willFill(void* buffer, size_t bytes) { fetch({addressOf(buffer), bytes}, true); }
void willRead(const void* buffer, size_t bytes) { fetch({addressOf(buffer), bytes}, false); }

void willUse(const Piece* pieces, int count, bool forWriting) {
  if (!inUse() || pieces == nullptr || count > kMostPieces) return;
  for (int index = 0; index < count; ++index) fetch({addressOf(pieces[index].base), pieces[index].bytes}, forWriting);
}

void* libraryOf(void* symbol) {
  Dl_info origin{};
  return dladdr(symbol, &origin) != 0 ? origin.dli_fbase : nullptr;
}

}  // namespace

// The system's definition comes after libcocl's in the search order, unless libcocl was loaded late or indirectly.
bool interceptsIo() {
  void* next = dlsym(RTLD_NEXT, "fread");
  void* first = dlsym(RTLD_DEFAULT, "fread");
  return next != nullptr && libraryOf(first) != libraryOf(next);
}

#define INTERCEPT(Result, name, parameters, arguments, preparation)                 \
  [[gnu::visibility("default")]] Result intercepted_##name parameters asm(#name);   \
  Result intercepted_##name parameters {                                            \
    static constinit std::atomic<void*> real{nullptr};                              \
    if (real == nullptr) real = dlsym(RTLD_NEXT, #name);                            \
    preparation;                                                                    \
    const auto call = reinterpret_cast<decltype(&intercepted_##name)>(real.load()); \
    return call arguments;                                                          \
  }

// clang-format off
INTERCEPT(size_t, fread, (void* p, size_t s, size_t n, void* f), (p, s, n, f), willFill(p, s * n))
INTERCEPT(size_t, fread_unlocked, (void* p, size_t s, size_t n, void* f), (p, s, n, f), willFill(p, s * n))
INTERCEPT(size_t, __fread_chk, (void* p, size_t m, size_t s, size_t n, void* f), (p, m, s, n, f), willFill(p, s * n))
INTERCEPT(size_t, fwrite, (const void* p, size_t s, size_t n, void* f), (p, s, n, f), willRead(p, s * n))
INTERCEPT(size_t, fwrite_unlocked, (const void* p, size_t s, size_t n, void* f), (p, s, n, f), willRead(p, s * n))
INTERCEPT(ssize_t, read, (int f, void* p, size_t n), (f, p, n), willFill(p, n))
INTERCEPT(ssize_t, pread, (int f, void* p, size_t n, off_t o), (f, p, n, o), willFill(p, n))
INTERCEPT(ssize_t, pread64, (int f, void* p, size_t n, off_t o), (f, p, n, o), willFill(p, n))
INTERCEPT(ssize_t, readv, (int f, const Piece* p, int n), (f, p, n), willUse(p, n, true))
INTERCEPT(ssize_t, recv, (int f, void* p, size_t n, int flags), (f, p, n, flags), willFill(p, n))
INTERCEPT(ssize_t, write, (int f, const void* p, size_t n), (f, p, n), willRead(p, n))
INTERCEPT(ssize_t, pwrite, (int f, const void* p, size_t n, off_t o), (f, p, n, o), willRead(p, n))
INTERCEPT(ssize_t, pwrite64, (int f, const void* p, size_t n, off_t o), (f, p, n, o), willRead(p, n))
INTERCEPT(ssize_t, writev, (int f, const Piece* p, int n), (f, p, n), willUse(p, n, false))
INTERCEPT(ssize_t, send, (int f, const void* p, size_t n, int flags), (f, p, n, flags), willRead(p, n))
// clang-format on

}  // namespace cocl::runtime::pager
