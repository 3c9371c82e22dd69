// Makes an access of 8 or 16 bytes atomic with a lock, where the device has no atomics that wide.
#pragma once

#include "image/target.h"
#include "translator/ir/device_library.h"

namespace cocl {

// The access is to global or shared memory, and aligned to its size. Each function leaves the builder behind the code
// that it emits, which has new blocks.
class LockedAccess {
 public:
  LockedAccess(IRBuilderBase& builder, Value* address, Type* type, const image::Target& target,
               const DeviceLibrary& library);

  Value* load();
  void store(Value* value);
  // Returns the old value. The type must be a scalar.
  Value* update(function_ref<Value*(Value*)> change);

 private:
  Value* whileLocked(function_ref<Value*()> body);
  Value* lockAddress();
  Value* read();
  void write(Value* value);
  Value* accessPiece(unsigned index, Value* replacement);
  [[nodiscard]] bool isShared() const;

  IRBuilderBase& builder_;
  Value* address_;
  Type* type_;
  const image::Target& target_;
  const DeviceLibrary& library_;
  IntegerType* piece_;  // the widest that the device's atomics have
  unsigned pieces_;
  Value* answers_ = nullptr;  // depends on the results of all atomics under the lock
};

}  // namespace cocl
