#include "runtime/memory/mirror.h"

#include <algorithm>
#include <cstring>
#include <thread>

#include "runtime/device/fill.h"
#include "runtime/support/background.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

constexpr size_t kPieceBytes = 4 * kMiB;
constexpr size_t kComparedBytes = 4 * kKiB;

// `staged` holds the old bytes and then the new ones.
constexpr UtilityKernel kPatch{"the kernel that updates a mirror", R"(
kernel void run(global uchar* copy, ulong offset, global const uchar* staged, ulong bytes) {
  for (ulong i = get_global_id(0); i < bytes; i += get_global_size(0))
    if (staged[i] != staged[bytes + i]) copy[offset + i] = staged[bytes + i];
})",
                               64, 64};

struct MirrorsInUse {
  std::mutex mutex;
  std::map<const Mirror*, std::weak_ptr<Mirror>> mirrors;
  bool delivering = false;
  bool deliveryWanted = false;
};
constinit std::atomic<bool> anyIsInUse{false};

// Sorted largest first. A small mirror is more likely to hold a flag that tells the host that the others' data is
// ready, so it must be fetched last.
std::vector<std::shared_ptr<Mirror>> mirrorsInUse() {
  if (!anyIsInUse) return {};
  std::vector<std::shared_ptr<Mirror>> mirrors;
  MirrorsInUse& inUse = immortal<MirrorsInUse>();
  const std::lock_guard lock(inUse.mutex);
  std::erase_if(inUse.mirrors, [](const auto& entry) { return entry.second.expired(); });
  for (const auto& [key, known] : inUse.mirrors) {
    if (auto mirror = known.lock()) mirrors.push_back(std::move(mirror));
  }
  anyIsInUse = !mirrors.empty();
  std::ranges::sort(mirrors, std::greater<>(), &Mirror::bytes);
  return mirrors;
}

// From the first page that differs to the last, as an offset and a count.
std::pair<size_t, size_t> differingPart(const char* a, const char* b, size_t count) {
  const auto differs = [&](size_t at) {
    return std::memcmp(a + at, b + at, std::min(kComparedBytes, count - at)) != 0;
  };
  size_t first = 0;
  while (first < count && !differs(first)) first += kComparedBytes;
  if (first >= count) return {0, 0};
  size_t last = (count - 1) / kComparedBytes * kComparedBytes;
  while (last > first && !differs(last)) last -= kComparedBytes;
  return {first, std::min(last + kComparedBytes, count) - first};
}

// Stores only the changed bytes, in one atomic step, since the host may be writing the word's other bytes or polling
// the whole word.
void storeChangedBytes(uint64_t& word, uint64_t before, uint64_t after) {
  constexpr uint64_t kLowBits = 0x7F7F7F7F7F7F7F7F;
  const uint64_t flipped = before ^ after;
  const uint64_t changed = (((((flipped & kLowBits) + kLowBits) | flipped) & ~kLowBits) >> 7) * 0xFF;
  const std::atomic_ref shared(word);
  uint64_t seen = shared.load(std::memory_order_relaxed);
  while (!shared.compare_exchange_weak(seen, (seen & ~changed) | (after & changed))) {
  }
}

void storeChanges(char* host, const char* before, const char* after, size_t count) {
  for (size_t at = 0; at < count;) {
    if (addressOf(host + at) % sizeof(uint64_t) != 0 || count - at < sizeof(uint64_t)) {
      if (before[at] != after[at]) host[at] = after[at];
      ++at;
      continue;
    }
    uint64_t old = 0;
    uint64_t fresh = 0;
    std::memcpy(&old, before + at, sizeof old);
    std::memcpy(&fresh, after + at, sizeof fresh);
    if (old != fresh) storeChangedBytes(*reinterpret_cast<uint64_t*>(host + at), old, fresh);
    at += sizeof(uint64_t);
  }
}

}  // namespace

// The copy starts at the same offset from an aligned address as the original, so that its data is aligned alike.
Mirror::Mirror(Device& device, Address begin, size_t bytes)
    : begin_(begin),
      access_(begin),
      bytes_(bytes),
      copy_(createSlab(device, MemoryKind::Device, roundUp(begin % kAllocationAlignment + bytes, sizeof(uint32_t)))),
      baseline_(anonymousPages(bytes)) {
  enqueueFill(device, device.utilityQueue(), copy_->buffer.get(), copy_->begin - copy_->bufferAddress, copy_->bytes, 0);
  cl::check(device.finish(device.utilityQueue()), "clFinish");
}

void Mirror::makeAvailable(std::span<const MirrorUse> uses, cl_command_queue queue,
                           const std::function<void()>& enqueue) {
  if (uses.empty()) return enqueue();
  // No lock is held while `enqueue` runs: it may wait for a host function, which needs the mirrors.
  struct UseScope {
    ~UseScope() {
      for (const MirrorUse& use : begun) {
        const std::lock_guard lock(use.mirror->mutex_);
        User& user = use.mirror->users_[queue];
        // If several threads enqueue at once, only the last to finish can add a marker that follows all their work.
        if (--user.unqueued > 0) continue;
        clEnqueueMarkerWithWaitList(queue, 0, nullptr, user.end.receiver());
        if (user.writes && use.mirror->hostMayPoll()) deliverInBackground();
      }
      clFlush(queue);
    }
    cl_command_queue queue;
    std::span<const MirrorUse> begun;
  } scope{queue, {}};
  for (const MirrorUse& use : uses) {
    use.mirror->addUser(queue, use.writes);
    scope.begun = uses.first(scope.begun.size() + 1);
  }
  enqueue();
}

void Mirror::addUser(cl_command_queue queue, bool writes) {
  const std::lock_guard lock(mutex_);
  // List the mirror before sending, so that a host function that ends meanwhile finds it and sends what it wrote.
  if (users_.empty()) {
    MirrorsInUse& inUse = immortal<MirrorsInUse>();
    const std::lock_guard listing(inUse.mutex);
    inUse.mirrors[this] = weak_from_this();
    anyIsInUse = true;
  }
  sendChanges();
  User& user = users_[queue];
  ++user.unqueued;
  user.writes |= writes;
}

void Mirror::sendAll() {
  for (const auto& mirror : mirrorsInUse()) {
    const std::lock_guard lock(mirror->mutex_);
    if (!mirror->users_.empty()) mirror->sendChanges();
  }
}

void Mirror::fetchAll() {
  for (const auto& mirror : mirrorsInUse()) {
    const std::lock_guard lock(mirror->mutex_);
    mirror->fetchAndDropEndedUsers();
  }
}

void Mirror::fetchAndDropEndedUsers() {
  // Check before fetching, since work that ends during the fetch may have changed bytes that were already read.
  std::vector<cl_command_queue> ended;
  for (const auto& [queue, user] : users_) {
    if (user.hasEnded()) ended.push_back(queue);
  }
  if (hasWriter()) fetchChanges();
  for (cl_command_queue queue : ended) users_.erase(queue);
  if (!users_.empty()) return;
  MirrorsInUse& inUse = immortal<MirrorsInUse>();
  const std::lock_guard lock(inUse.mutex);
  inUse.mirrors.erase(this);
}

// Work that failed has ended too.
bool Mirror::User::hasEnded() const {
  return unqueued == 0 && cl::info<cl_int>(clGetEventInfo, end.get(), CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE;
}

bool Mirror::isInUse() {
  const std::lock_guard lock(mutex_);
  return !users_.empty();
}

bool Mirror::hasWriter() const {
  return std::ranges::any_of(users_, [](const auto& entry) { return entry.second.writes; });
}

// Fetches the changes of work that has ended. Returns whether any mirror still has work that may change it.
bool Mirror::deliverEnded() {
  bool waiting = false;
  for (const auto& mirror : mirrorsInUse()) {
    const std::lock_guard lock(mirror->mutex_);
    if (!mirror->hostMayPoll() || mirror->copy_->device.capabilities().quirks.runsOnlyWhenAwaited) continue;
    if (std::ranges::any_of(mirror->users_, [](const auto& entry) { return entry.second.hasEnded(); }))
      mirror->fetchAndDropEndedUsers();
    waiting |= mirror->hasWriter();
  }
  return waiting;
}

void Mirror::deliverInBackground() {
  MirrorsInUse& inUse = immortal<MirrorsInUse>();
  const std::lock_guard lock(inUse.mutex);
  inUse.deliveryWanted = true;
  if (inUse.delivering) return;
  inUse.delivering = background::start([&inUse] {
    while (!background::ending()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      bool waiting = false;
      background::attempt([&] { waiting = deliverEnded(); });
      const std::lock_guard deciding(inUse.mutex);
      inUse.delivering = std::exchange(inUse.deliveryWanted, false) || waiting;
      if (!inUse.delivering) return;
    }
  });
}

void Mirror::sendChanges() { send(0, bytes_, hasWriter()); }

void Mirror::fetchChanges() { fetch(0, bytes_); }

void Mirror::send(size_t offset, size_t count, bool deviceMayDiffer) {
  Device& device = copy_->device;
  cl_command_queue queue = device.utilityQueue();
  for (size_t piece = offset; piece < offset + count; piece += kPieceBytes) {
    const auto [skipped, bytes] =
        differingPart(host(piece), baseline(piece), std::min(kPieceBytes, offset + count - piece));
    if (bytes == 0) continue;
    const size_t at = piece + skipped;
    const auto write = [&](cl_mem buffer, size_t position) {
      CL_ENQUEUE(clEnqueueWriteBuffer, queue, buffer, CL_TRUE, position, bytes, baseline(at), 0, nullptr, nullptr);
    };
    const cl::Buffer staged = deviceMayDiffer ? device.createBuffer(2 * bytes) : cl::Buffer();
    if (staged) write(staged.get(), 0);
    // The host's bytes are read only once, since they may be changing.
    std::memcpy(baseline(at), host(at), bytes);
    if (staged) {
      write(staged.get(), bytes);
      device.enqueue(queue, kPatch, copy_->buffer.get(), uint64_t{bufferOffset(at)}, staged.get(), uint64_t{bytes});
    } else {
      write(copy_->buffer.get(), bufferOffset(at));
    }
    cl::check(device.finish(queue), "clFinish");
  }
}

void Mirror::fetch(size_t offset, size_t count) {
  std::vector<char> fresh(std::min(kPieceBytes, count));
  for (size_t piece = offset; piece < offset + count; piece += kPieceBytes) {
    const size_t pieceBytes = std::min(kPieceBytes, offset + count - piece);
    read(piece, pieceBytes, fresh.data());
    const auto [skipped, bytes] = differingPart(fresh.data(), baseline(piece), pieceBytes);
    storeChanges(host(piece + skipped), baseline(piece + skipped), &fresh[skipped], bytes);
    std::memcpy(baseline(piece + skipped), &fresh[skipped], bytes);
  }
}

void Mirror::read(size_t offset, size_t count, char* to) const {
  CL_ENQUEUE(clEnqueueReadBuffer, copy_->device.utilityQueue(), copy_->buffer.get(), CL_TRUE, bufferOffset(offset),
             count, to, 0, nullptr, nullptr);
}

}  // namespace cocl::runtime
