// An object of the program's that lives as long as the program or a graph holds a reference to it.
#pragma once

#include <map>
#include <memory>

#include "runtime/support/error.h"

namespace cocl::runtime {

class UserObject;

// The references that one holder has.
class UserObjectReferences {
 public:
  void add(cudaUserObject_t handle, unsigned count);
  // Throws unless it has that many.
  void drop(cudaUserObject_t handle, unsigned count);

 private:
  struct Held {
    std::shared_ptr<UserObject> object;
    size_t count = 0;
  };
  std::map<cudaUserObject_t, Held> held_;
};

// These three are about the program's own references.
cudaUserObject_t createUserObject(cudaHostFn_t destroy, void* pointer, unsigned count);
void retainUserObject(cudaUserObject_t handle, unsigned count);
// Gives the references to `heir`, unless that is null.
void releaseUserObject(cudaUserObject_t handle, unsigned count, UserObjectReferences* heir = nullptr);

bool anyUserObjectExists();

}  // namespace cocl::runtime
