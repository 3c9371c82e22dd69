#include "runtime/memory/pager.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <map>
#include <shared_mutex>
#include <string_view>

#include "runtime/support/files.h"
#include "runtime/support/settings.h"

namespace cocl::runtime::pager {
namespace {

constexpr size_t kSmallestChunk = 64 * kKiB;
// Each run of equally protected chunks is a mapping, and the system allows a process only some 65,000 of those.
constexpr size_t kMostChunks = 256;

// Where a chunk's data is valid. The values are the protections of its host pages.
enum class Holder : uint8_t { Device = PROT_NONE, Both = PROT_READ, Host = PROT_READ | PROT_WRITE };

// Whether the range is address space that somebody, in practice the driver, set aside and keeps nothing in.
bool isPlaceholder(Address begin, size_t bytes) {
  const std::string maps = readFile("/proc/self/maps").value_or("");
  Address covered = begin;
  for (size_t start = 0, end = 0; (end = maps.find('\n', start)) != std::string::npos; start = end + 1) {
    char* rest = nullptr;
    const Address low = std::strtoull(&maps[start], &rest, 16);
    const Address high = std::strtoull(rest + 1, &rest, 16);
    if (high <= covered) continue;
    if (low > covered || !std::string_view(rest, &maps[end]).starts_with(" ---p 00000000 00:00 0")) return false;
    covered = high;
    if (covered >= begin + bytes) return true;
  }
  return false;
}

class PagedSlab;

struct Shared {
  // Guards `slabs` alone, and is never held for long: every thread's I/O takes it, the driver's included.
  std::shared_mutex slabsMutex;
  std::map<Address, PagedSlab*> slabs;

  // Guards the rest, and the state of every chunk. Recursive, so that a real crash under it is not a deadlock.
  std::recursive_mutex mutex;
  std::map<cl_command_queue, cl::Event> users;  // the latest work in each queue that may use paged memory
  std::map<Address, PagedSlab*> touched;        // the slabs with a chunk that the host can access
  struct sigaction formerAction{};
};

// The hull of all paged slabs there have been, which rules out most addresses without a lock.
constinit std::atomic<Address> lowest{UINT64_MAX};
constinit std::atomic<Address> highest{0};
constinit std::atomic<int> slabCount{0};

class PagedSlab : public Slab {
 public:
  PagedSlab(Device& owner, size_t wanted) : Slab(owner) {
    allocateOnDevice(roundUp(wanted, kSmallestChunk));
    chunkBytes_ = std::max(kSmallestChunk, std::bit_ceil(divideUp(bytes, kMostChunks)));
    chunks_.assign(divideUp(bytes, chunkBytes_), Holder::Both);
    const uint32_t zero = 0;
    CL_CALL(clEnqueueFillBuffer, device.utilityQueue(), buffer.get(), &zero, sizeof zero, begin - bufferAddress, bytes,
            0, nullptr, nullptr);
    CL_CALL(clFinish, device.utilityQueue());
    mapHostPages();
    paged = hostCanAccess = true;

    Shared& shared = immortal<Shared>();
    const std::scoped_lock lock(shared.mutex);
    const std::scoped_lock slabsLock(shared.slabsMutex);
    shared.slabs[begin] = shared.touched[begin] = this;
    lowest = std::min<Address>(lowest, begin);
    highest = std::max<Address>(highest, begin + bytes);
    ++slabCount;
  }

  ~PagedSlab() override {
    Shared& shared = immortal<Shared>();
    const std::scoped_lock lock(shared.mutex);
    const std::scoped_lock slabsLock(shared.slabsMutex);
    shared.slabs.erase(begin);
    shared.touched.erase(begin);
    --slabCount;
    if (coversPlaceholder_ && mmap(pointerTo(begin), bytes, PROT_NONE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0) != MAP_FAILED) {
      view_.disown();
    }
  }

  void moveToDevice(Span span) {
    forEachRun(span, [&](Holder holder, size_t offset, size_t count) {
      if (holder == Holder::Device) return;
      hand(offset, count, Holder::Device);  // first, so that a write by another thread is not lost
      if (holder == Holder::Both) return;
      CL_CALL(clEnqueueWriteBuffer, device.utilityQueue(), buffer.get(), CL_FALSE, begin - bufferAddress + offset,
              count, pointerTo(alias_.address() + offset), 0, nullptr, nullptr);
      CL_CALL(clFinish, device.utilityQueue());
    });
  }

  void moveToHost(Span span, bool forWriting) {
    forEachRun(span, [&](Holder holder, size_t offset, size_t count) {
      if (holder == Holder::Device) download(offset, count);
      if (holder != Holder::Host) hand(offset, count, forWriting ? Holder::Host : Holder::Both);
    });
    immortal<Shared>().touched[begin] = this;
  }

  // The handler is not told whether the access was a write. If it was, it faults once more.
  void serveFault(Address address) {
    moveToHost({address, 1}, chunks_[(address - begin) / chunkBytes_] != Holder::Device);
  }

  [[nodiscard]] bool allOnDevice() const {
    return std::ranges::all_of(chunks_, [](Holder holder) { return holder == Holder::Device; });
  }

 private:
  void mapHostPages() {
    struct File {
      int descriptor = memfd_create("cocl managed memory", MFD_CLOEXEC);
      ~File() { close(descriptor); }
    } const file;
    require(ftruncate(file.descriptor, static_cast<off_t>(bytes)) == 0, cudaErrorMemoryAllocation);
    const bool placeable = begin % sysconf(_SC_PAGESIZE) == 0;
    coversPlaceholder_ = placeable && isPlaceholder(begin, bytes);
    // Without MAP_FIXED the place is a wish, which is granted if nothing is there.
    view_ = Mapping(bytes, PROT_READ, MAP_SHARED | (coversPlaceholder_ ? MAP_FIXED : 0), file.descriptor,
                    placeable ? begin : 0);
    alias_ = Mapping(bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.descriptor);
    if (view_.address() == begin) return;
    bufferAddress += view_.address() - begin;
    begin = view_.address();
    displace();
  }

  // Visits the maximal runs of chunks with one holder that the span touches.
  template <class Visit>
  void forEachRun(Span span, const Visit& visit) {
    const Address spanEnd = span.begin + std::min(span.bytes, UINT64_MAX - span.begin);
    if (spanEnd <= begin || span.begin >= begin + bytes) return;
    const size_t end = divideUp(std::min(spanEnd - begin, bytes), chunkBytes_);
    for (size_t first = (std::max(span.begin, begin) - begin) / chunkBytes_, next = first; first < end; first = next) {
      while (next < end && chunks_[next] == chunks_[first]) ++next;
      visit(chunks_[first], first * chunkBytes_, std::min(next * chunkBytes_, bytes) - first * chunkBytes_);
    }
  }

  void hand(size_t offset, size_t count, Holder holder) {
    if (mprotect(pointerTo(begin + offset), count, static_cast<int>(holder)) != 0) {
      fail(cudaErrorOperatingSystem, "managed memory needs more mappings than vm.max_map_count allows");
    }
    std::fill_n(&chunks_[offset / chunkBytes_], divideUp(count, chunkBytes_), holder);
  }

  void download(size_t offset, size_t count) {
    auto& users = immortal<Shared>().users;
    for (; !users.empty(); users.erase(users.begin())) cl::wait(users.begin()->second);
    CL_CALL(clEnqueueReadBuffer, device.utilityQueue(), buffer.get(), CL_TRUE, begin - bufferAddress + offset, count,
            pointerTo(alias_.address() + offset), 0, nullptr, nullptr);
  }

  size_t chunkBytes_ = 0;
  std::vector<Holder> chunks_;
  Mapping view_;   // the program's
  Mapping alias_;  // the same pages, always accessible, at an address that the driver does not take for its own
  bool coversPlaceholder_ = false;
};

// Calls `action` on the paged slab that holds the address, if there is one.
template <class Action>
bool withSlabAt(Address address, const Action& action) noexcept {
  if (address < lowest || address >= highest) return false;
  Shared& shared = immortal<Shared>();
  PagedSlab* slab = nullptr;
  {
    const std::shared_lock lock(shared.slabsMutex);
    const auto next = shared.slabs.upper_bound(address);
    if (next == shared.slabs.begin()) return false;
    slab = std::prev(next)->second;
    if (address - slab->begin >= slab->bytes) return false;
  }
  const int formerErrno = errno;
  try {
    const std::lock_guard lock(shared.mutex);
    action(*slab);
  } catch (const std::exception& error) {
    say(text("managed memory could not be fetched from the device: ", error.what()));
    return false;
  }
  errno = formerErrno;
  return true;
}

void onFault(int signal, siginfo_t* fault, void* context) {
  const Address address = addressOf(fault->si_addr);
  const bool raisedByAccess = fault->si_code > 0;
  if (raisedByAccess && withSlabAt(address, [&](PagedSlab& slab) { slab.serveFault(address); })) return;
  const struct sigaction& former = immortal<Shared>().formerAction;
  if (former.sa_handler == SIG_DFL || former.sa_handler == SIG_IGN) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  } else if ((former.sa_flags & SA_SIGINFO) != 0) {
    former.sa_sigaction(signal, fault, context);
  } else {
    former.sa_handler(signal);
  }
}

// Called whenever pages become inaccessible, since the program may have installed a handler of its own meanwhile.
void catchFaults() {
  struct sigaction action{};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  struct sigaction former{};
  sigaction(SIGSEGV, &action, &former);
  if (former.sa_sigaction != onFault) immortal<Shared>().formerAction = former;
}

}  // namespace

bool available() { return settings().migrateManaged && interceptsIo(); }

bool inUse() { return slabCount > 0; }

std::shared_ptr<Slab> createSlab(Device& device, size_t bytes) {
  auto slab = std::make_shared<PagedSlab>(device, bytes);
  const std::lock_guard lock(immortal<Shared>().mutex);
  catchFaults();
  return slab;
}

void lend(Device& device, std::initializer_list<Span> spans, cl_command_queue queue,
          const std::function<void()>& enqueue) {
  Shared& shared = immortal<Shared>();
  const std::lock_guard lock(shared.mutex);
  if (!shared.touched.empty()) catchFaults();
  for (auto entry = shared.touched.begin(); entry != shared.touched.end();) {
    PagedSlab& slab = *entry->second;
    if (&slab.device == &device) {
      for (const Span span : spans) slab.moveToDevice(span);
    }
    entry = slab.allOnDevice() ? shared.touched.erase(entry) : std::next(entry);
  }
  enqueue();
  shared.users[queue] = cl::marker(queue);
}

void fetch(Span span, bool forWriting) noexcept {
  withSlabAt(span.begin, [&](PagedSlab& slab) { slab.moveToHost(span, forWriting); });
}

}  // namespace cocl::runtime::pager
