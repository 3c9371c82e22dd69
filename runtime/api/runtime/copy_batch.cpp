// The runtime API: batches of copies.
#include <algorithm>

#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/stream/capture.h"
#include "runtime/texture/array.h"

using namespace cocl::runtime;

namespace {

struct BatchedCopy {
  Copy copy;
  cudaMemcpySrcAccessOrder order;
};

// Checks every copy before it submits any.
void submitBatch(cudaStream_t handle, size_t count, size_t* failed, const std::function<BatchedCopy(size_t)>& make) {
  setIfWanted(failed, SIZE_MAX);
  const auto stream = streamOf(handle);
  require(count > 0 && stream->kind != Stream::Kind::Legacy);
  refuseWhileCapturing(*stream);
  std::vector<BatchedCopy> batch;
  for (size_t index = 0; index < count; ++index) {
    setIfWanted(failed, index);
    const cudaMemcpySrcAccessOrder order = batch.emplace_back(make(index)).order;
    require(order >= cudaMemcpySrcAccessOrderStream && order <= cudaMemcpySrcAccessOrderAny);
  }
  setIfWanted(failed, SIZE_MAX);
  bool mustWait = false;
  for (const auto& [copy, order] : batch) {
    stream->submit(copy);
    // Memory that the runtime does not know has been read by now.
    mustWait |= order == cudaMemcpySrcAccessOrderDuringApiCall && addressSpace().find(copy.from.address);
  }
  if (mustWait) stream->synchronize();
}

// Widths and positions count the texels of an array, if the copy has one, and else bytes.
Copy copyOf(const cudaMemcpy3DBatchOp& operation) {
  size_t unit = 1;
  for (const cudaMemcpy3DOperand& end : {operation.src, operation.dst}) {
    require(end.type == cudaMemcpyOperandTypePointer || end.type == cudaMemcpyOperandTypeArray);
    if (end.type == cudaMemcpyOperandTypeArray) unit = arrayHandles().get(end.op.array.array)->format.bytes();
  }
  const cudaExtent& extent = operation.extent;
  const auto describe = [&](const cudaMemcpy3DOperand& end, cudaArray_t& array, cudaPos& position,
                            cudaPitchedPtr& memory) {
    if (end.type == cudaMemcpyOperandTypeArray) {
      array = end.op.array.array;
      position = {end.op.array.offset.x, end.op.array.offset.y, end.op.array.offset.z};
      return;
    }
    const auto& [pointer, rowLength, layerHeight, hint] = end.op.ptr;
    memory = {pointer, multiplyAdd(rowLength != 0 ? rowLength : extent.width, unit), 0,
              layerHeight != 0 ? layerHeight : extent.height};
  };
  cudaMemcpy3DParms copy{};
  describe(operation.src, copy.srcArray, copy.srcPos, copy.srcPtr);
  describe(operation.dst, copy.dstArray, copy.dstPos, copy.dstPtr);
  copy.extent = extent;
  copy.kind = cudaMemcpyDefault;
  return makeCopy(copy);
}

}  // namespace

cudaError_t cudaMemcpyBatchAsync(void** to, void** from, size_t* sizes, size_t count, cudaMemcpyAttributes* attributes,
                                 size_t* firstCopies, size_t attributeCount, size_t* failed, cudaStream_t stream) {
  return runtimeCall([&] {
    submitBatch(stream, count, failed, [&](size_t index) {
      const auto firsts = spanOf(firstCopies, attributeCount);
      const size_t begun = std::ranges::upper_bound(firsts, index) - firsts.begin();
      require(begun > 0);
      return BatchedCopy{makeCopy(addressOf(spanOf(to, count)[index]), addressOf(spanOf(from, count)[index]),
                                  spanOf(sizes, count)[index], cudaMemcpyDefault),
                         spanOf(attributes, attributeCount)[begun - 1].srcAccessOrder};
    });
  });
}

cudaError_t cudaMemcpy3DBatchAsync(size_t count, cudaMemcpy3DBatchOp* copies, size_t* failed, unsigned long long flags,
                                   cudaStream_t stream) {
  return runtimeCall([&] {
    require(flags == 0);
    submitBatch(stream, count, failed, [&](size_t index) {
      const cudaMemcpy3DBatchOp& operation = spanOf(copies, count)[index];
      return BatchedCopy{copyOf(operation), operation.srcAccessOrder};
    });
  });
}
