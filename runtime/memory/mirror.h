// Host memory that a device cannot use in place has a mirror: a copy in the device's memory that all its streams share.
//
// The host and kernels may change different bytes of it at the same time, so neither copy ever replaces the other. A
// third copy, the baseline, holds what both last agreed on, and a transfer carries only the bytes that differ from
// that. A transfer is therefore harmless at any time, and only needs to come early enough. The host's changes are sent
// before each command that uses the mirror and after each host function. The device's are fetched at each
// synchronisation and before each host function.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "runtime/memory/slab.h"

namespace cocl::runtime {

struct MirrorUse {
  std::shared_ptr<Mirror> mirror;
  bool writes = true;
};

class Mirror : public std::enable_shared_from_this<Mirror> {
 public:
  Mirror(Device& device, Address begin, size_t bytes);
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;
  virtual ~Mirror() = default;

  [[nodiscard]] Address begin() const { return begin_; }
  [[nodiscard]] size_t bytes() const { return bytes_; }
  [[nodiscard]] const Slab& copy() const { return *copy_; }
  // What to add to the program's address for the one at which kernels find the copy.
  [[nodiscard]] uint64_t addressOffset() const { return copy_->begin + begin_ % kAllocationAlignment - begin_; }
  // The program's address for the first byte of the copy's buffer.
  [[nodiscard]] Address bufferAddress() const { return copy_->bufferAddress - addressOffset(); }

  // Sends the host's changes to the device, and calls `enqueue` to put work that uses the mirrors into the queue. The
  // mirrors then count as in use until that work has ended and its changes were fetched.
  static void makeAvailable(std::span<const MirrorUse> uses, cl_command_queue queue,
                            const std::function<void()>& enqueue);
  // Send the host's changes, or fetch the device's, for every mirror that is in use.
  static void sendAll();
  static void fetchAll();

  // Whether queued work uses it, or may have made changes that were not fetched yet.
  bool isInUse();

  // Once the host's changes have next been sent, host threads that touch the memory block until `admitHost`. Only a
  // paged mirror can do that; for others these do nothing.
  virtual void excludeHost() {}
  virtual void admitHost() {}

 protected:
  // The caller of each holds `mutex_`.
  virtual void sendChanges();
  virtual void fetchChanges();
  // Whether the host could be polling for the device's changes.
  [[nodiscard]] virtual bool hostMayPoll() const { return true; }
  [[nodiscard]] bool hasWriter() const;
  void send(size_t offset, size_t count, bool deviceMayDiffer);
  void fetch(size_t offset, size_t count);
  void read(size_t offset, size_t count, char* to) const;
  [[nodiscard]] char* host(size_t offset) const { return static_cast<char*>(pointerTo(access_ + offset)); }
  [[nodiscard]] char* baseline(size_t offset) const {
    return static_cast<char*>(pointerTo(baseline_.address() + offset));
  }

  // Fetches changes as soon as the work that made them has ended, for a host that polls memory and never synchronises.
  static void deliverInBackground();

  std::mutex mutex_;
  Address begin_;
  Address access_;  // where the runtime itself reads and writes the host's bytes

 private:
  // The work in one queue that uses the mirror.
  struct User {
    cl::Event end;
    int unqueued = 0;  // commands that `end` does not cover yet
    bool writes = false;

    [[nodiscard]] bool hasEnded() const;
  };
  void addUser(cl_command_queue queue, bool writes);
  void fetchAndDropEndedUsers();
  static bool deliverEnded();
  [[nodiscard]] size_t bufferOffset(size_t offset) const { return begin_ + offset - bufferAddress(); }

  const size_t bytes_;
  const std::shared_ptr<Slab> copy_;
  const Mapping baseline_;
  std::map<cl_command_queue, User> users_;
};

}  // namespace cocl::runtime
