#include "runtime/graph/user_object.h"

#include <climits>

#include "runtime/support/background.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

// A handle does not keep its object alive.
using Handles = HandleTable<std::weak_ptr<UserObject>, cudaErrorInvalidValue>;
Handles& handles() { return immortal<Handles>(); }

constinit std::atomic<size_t> objectCount{0};

struct ProgramsReferences {
  std::mutex mutex;
  UserObjectReferences references;
};

}  // namespace

class UserObject {
 public:
  UserObject(cudaHostFn_t destroy, void* pointer) : destroy_(destroy), pointer_(pointer) { ++objectCount; }
  UserObject(const UserObject&) = delete;
  UserObject& operator=(const UserObject&) = delete;
  // As in CUDA the program's destructor runs on another thread, since the caller may hold a lock that it takes.
  ~UserObject() {
    handles().discard(handle);
    --objectCount;
    background::start([destroy = destroy_, pointer = pointer_] { destroy(pointer); });
  }

  cudaUserObject_t handle = nullptr;

 private:
  cudaHostFn_t destroy_;
  void* pointer_;
};

void UserObjectReferences::add(cudaUserObject_t handle, unsigned count) {
  auto object = handles().get(handle)->lock();
  require(object != nullptr && count > 0 && count <= INT_MAX);
  held_[handle].object = std::move(object);
  held_[handle].count += count;
}

void UserObjectReferences::drop(cudaUserObject_t handle, unsigned count) {
  const auto found = held_.find(handle);
  require(found != held_.end() && count > 0 && count <= found->second.count);
  found->second.count -= count;
  if (found->second.count == 0) held_.erase(found);
}

cudaUserObject_t createUserObject(cudaHostFn_t destroy, void* pointer, unsigned count) {
  require(destroy != nullptr && count > 0 && count <= INT_MAX);
  const auto object = std::make_shared<UserObject>(destroy, pointer);
  object->handle = handles().add(std::make_shared<std::weak_ptr<UserObject>>(object));
  retainUserObject(object->handle, count);
  return object->handle;
}

void retainUserObject(cudaUserObject_t handle, unsigned count) {
  ProgramsReferences& own = immortal<ProgramsReferences>();
  const std::lock_guard lock(own.mutex);
  own.references.add(handle, count);
}

void releaseUserObject(cudaUserObject_t handle, unsigned count, UserObjectReferences* heir) {
  const auto object = handles().get(handle)->lock();  // so that it outlives the lock
  ProgramsReferences& own = immortal<ProgramsReferences>();
  const std::lock_guard lock(own.mutex);
  own.references.drop(handle, count);
  if (heir != nullptr) heir->add(handle, count);
}

bool anyUserObjectExists() { return objectCount > 0; }

}  // namespace cocl::runtime
