// Owning holders for OpenCL objects, and the translation of OpenCL's errors.
#pragma once

#include <CL/cl.h>

#include <array>
#include <string>
#include <utility>

namespace cocl::runtime::cl {

template <class Object, cl_int (*kRetain)(Object), cl_int (*kRelease)(Object)>
class Holder {
 public:
  Holder() = default;
  explicit Holder(Object adopted) : object_(adopted) {}
  Holder(const Holder& other) : object_(other.object_) {
    if (object_ != nullptr) kRetain(object_);
  }
  Holder(Holder&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Holder& operator=(Holder other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Holder() {
    if (object_ != nullptr) kRelease(object_);
  }

  [[nodiscard]] Object get() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }

  // Releases the object, and returns an output pointer for an OpenCL call to store a new one in.
  Object* receiver() {
    *this = Holder();
    return &object_;
  }

 private:
  Object object_ = nullptr;
};

using Context = Holder<cl_context, clRetainContext, clReleaseContext>;
using Queue = Holder<cl_command_queue, clRetainCommandQueue, clReleaseCommandQueue>;
using Buffer = Holder<cl_mem, clRetainMemObject, clReleaseMemObject>;
using Program = Holder<cl_program, clRetainProgram, clReleaseProgram>;
using Kernel = Holder<cl_kernel, clRetainKernel, clReleaseKernel>;
using Event = Holder<cl_event, clRetainEvent, clReleaseEvent>;

// An extension, or a version of the language, as OpenCL 3.0 lists them.
struct NamedVersion {
  cl_uint version;
  std::array<char, 64> name;

  [[nodiscard]] cl_uint major() const { return version >> 22; }
};

std::string statusName(cl_int status);

[[noreturn]] void failCall(cl_int status, const char* call);

inline void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) failCall(status, call);
}

// Drivers return CL_OUT_OF_RESOURCES both when memory is full and after a kernel has crashed, and only a crash may
// leave the context unusable. These two tell the cases apart.
void checkCreation(cl_int status, const char* call);
void checkEnqueue(cl_int status, const char* call, cl_command_queue queue);

#define CL_CALL(function, ...) ::cocl::runtime::cl::check(function(__VA_ARGS__), #function)

#define CL_ENQUEUE(function, queue, ...) \
  ::cocl::runtime::cl::checkEnqueue(function(queue, __VA_ARGS__), #function, queue)

// For a function that returns an object, and whose last parameter is a pointer to its status.
#define CL_CREATE(function, ...)                           \
  [&] {                                                    \
    cl_int status = CL_SUCCESS;                            \
    auto* made = function(__VA_ARGS__, &status);           \
    ::cocl::runtime::cl::checkCreation(status, #function); \
    return made;                                           \
  }()

// The answer of a clGet*Info function, given with its leading arguments; empty if it has none.
template <class Query, class... Subject>
std::string infoText(Query query, Subject... subject) {
  size_t bytes = 0;
  if (query(subject..., 0, nullptr, &bytes) != CL_SUCCESS) return {};
  std::string answer(bytes, '\0');
  if (query(subject..., bytes, answer.data(), nullptr) != CL_SUCCESS) return {};
  answer.erase(answer.find_last_not_of(std::string_view(" \n\0", 3)) + 1);
  return answer;
}

// The same for an answer of fixed size; zero if it has none.
template <class T, class Query, class... Subject>
T info(Query query, Subject... subject) {
  T answer{};
  return query(subject..., sizeof answer, &answer, nullptr) == CL_SUCCESS ? answer : T{};
}

// An event that completes when all that is now in the queue has.
Event marker(cl_command_queue queue);
bool isComplete(const Event& event);
void wait(const Event& event);
// Times by the device's clock. The command must be complete.
uint64_t nanosecondsAt(const Event& event, cl_profiling_info moment = CL_PROFILING_COMMAND_END);
// 0 if the driver has not timed it, which must not fail a launch that cocl times for its own ends.
uint64_t nanosecondsTaken(cl_event event);

}  // namespace cocl::runtime::cl
