// wmma.load and wmma.store without tensor cores. The hardware moves a whole matrix at once, and code counts on that
// when other lanes write or read the same memory next, so the warp waits on both sides.
#include "translator/library/tensor/fragment.h"

namespace cocl::matrix {
namespace {

DEVICE uint64_t indexInMemory(Position position, uint32_t stride, bool columnMajor) {
  return columnMajor ? uint64_t{stride} * position.column + position.row
                     : uint64_t{stride} * position.row + position.column;
}

}  // namespace

EXPORT __attribute__((noinline)) void __cocl_matrix_load(void* fragment, const void* memory, uint32_t stride,
                                                         uint32_t columnMajor, Role role, Element element, int m, int n,
                                                         int k) {
  const Shape shape{m, n, k};
  __syncwarp();
  for (int i = 0; i < shape.elementsPerLane(role); ++i) {
    const uint64_t index = indexInMemory(positionOf(shape, role, element, i), stride, columnMajor != 0);
    writeElement(fragment, i, element, readElement(memory, index, element));
  }
  __syncwarp();
}

EXPORT __attribute__((noinline)) void __cocl_matrix_store(const void* fragment, void* memory, uint32_t stride,
                                                          uint32_t columnMajor, Role role, Element element, int m,
                                                          int n, int k) {
  const Shape shape{m, n, k};
  __syncwarp();
  for (int i = 0; i < shape.elementsPerLane(role); ++i) {
    const uint64_t index = indexInMemory(positionOf(shape, role, element, i), stride, columnMajor != 0);
    writeElement(memory, index, element, readElement(fragment, i, element));
  }
  __syncwarp();
}

}  // namespace cocl::matrix
