#pragma once

namespace cocl::runtime {

// One object for the whole process. It is never destroyed, since programs call CUDA from static destructors.
template <class T>
T& immortal() {
  static T& object = *new T;
  return object;
}

}  // namespace cocl::runtime
