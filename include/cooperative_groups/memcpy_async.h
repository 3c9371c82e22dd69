// Copies by a whole group. They are done at once, so waiting for them only waits for the group.
#pragma once
#pragma GCC system_header

#ifdef __CUDACC__

#include "../cooperative_groups.h"
#include "../cuda_pipeline.h"

namespace cooperative_groups {
namespace details {

template <class Word, class Group>
__COCL_MEMBER void copyWords(const Group& group, void* to, const void* from, size_t count) {
  for (size_t i = group.thread_rank(); i < count; i += group.size()) {
    __builtin_memcpy(static_cast<Word*>(to) + i, static_cast<const Word*>(from) + i, sizeof(Word));
  }
}

}  // namespace details

template <class Group, class T, class Size>
__COCL_MEMBER void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  using Element = typename std::conditional<std::is_void<T>::value, char, T>::type;
  const size_t count = bytes;
  if (count % sizeof(Element) == 0) {
    details::copyWords<Element>(group, to, from, count / sizeof(Element));
  } else {
    details::copyWords<char>(group, to, from, count);
  }
}

// Copies as many elements as both arrays have.
template <class Group, class T, class ToSize, class FromSize>
__COCL_MEMBER void memcpy_async(const Group& group, T* to, const ToSize& room, const T* from, const FromSize& count) {
  details::copyWords<T>(group, to, from, ullmin(room, count));
}

template <class Group>
__COCL_MEMBER void wait(const Group& group) {
  group.sync();
}

template <unsigned kPending, class Group>
__COCL_MEMBER void wait_prior(const Group& group) {
  group.sync();
}

// The forms of CUDA 11.0, which name a pipeline.
template <class Group, class T>
__COCL_MEMBER void memcpy_async(const Group& group, T* to, size_t room, const T* from, size_t count,
                                nvcuda::experimental::pipeline& pipeline) {
  memcpy_async(group, to, room, from, count);
  pipeline.commit();
}

template <class Group>
__COCL_MEMBER void wait(const Group& group, nvcuda::experimental::pipeline&, size_t /*batch*/) {
  group.sync();
}

template <unsigned kPending, class Group>
__COCL_MEMBER void wait_prior(const Group& group, nvcuda::experimental::pipeline&) {
  group.sync();
}

}  // namespace cooperative_groups

#endif
