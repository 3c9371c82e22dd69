// The entry points of recurrent networks. None needs a workspace, and none reads the copy of the lengths on the device.
// The backward passes find the inputs and outputs of the forward pass in the reserve space.
#include "runtime/libraries/dnn/rnn_passes.h"

using namespace cocl::dnn;

namespace {

// cuDNN 7 describes each step with a tensor, which has a row for each sequence that still runs.
Sequences sequencesOf(int steps, const cudnnTensorDescriptor_t* descs) {
  require(steps > 0);
  const Layout& first = layoutOf(at(descs));
  Sequences sequences{first.type, CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED, steps, first.size[1],
                      std::vector<int>(first.size[0])};
  for (int step = 0; step < steps; ++step) {
    const Layout& rows = layoutOf(descs[step]);
    require(rows.size[0] <= descs[std::max(step - 1, 0)]->size[0]);
    requireAlike(rows, {table(first.type, rows.size[0], first.size[1])});
    if (rows.hasGaps() || (rows.size[1] > 1 && rows.stride[1] != 1))
      unsupported("steps of a sequence that are not packed");
    for (int sequence = 0; sequence < rows.size[0]; ++sequence) ++sequences.lengths[sequence];
  }
  return sequences;
}

}  // namespace

cudnnStatus_t cudnnGetRNNTempSpaceSizes(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnForwardMode_t mode,
                                        cudnnRNNDataDescriptor_t xDesc, size_t* workspaceBytes, size_t* reserveBytes) {
  return guarded([&] {
    require(handle != nullptr);
    const size_t bytes = reserveBytesFor(Network(desc), at(xDesc));
    tell(reserveBytes, upTo(mode, CUDNN_FWD_MODE_TRAINING) == CUDNN_FWD_MODE_TRAINING ? bytes : 0);
    tell(workspaceBytes, 0);
  });
}

cudnnStatus_t cudnnRNNForward(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnForwardMode_t mode,
                              const int32_t /*deviceLengths*/[], cudnnRNNDataDescriptor_t xDesc, const void* x,
                              cudnnRNNDataDescriptor_t yDesc, void* y, cudnnTensorDescriptor_t hDesc, const void* hx,
                              void* hy, cudnnTensorDescriptor_t cDesc, const void* cx, void* cy, size_t weightBytes,
                              const void* w, size_t /*workspaceBytes*/, void* /*workspace*/, size_t reserveBytes,
                              void* reserve) {
  return guarded([&] {
    const Network net(desc);
    const bool trains = upTo(mode, CUDNN_FWD_MODE_TRAINING) == CUDNN_FWD_MODE_TRAINING;
    runForward(at(handle), net, net.checkedWeights(w, weightBytes), {at(xDesc), x}, {{hDesc, hx}, {cDesc, cx}},
               {at(yDesc), y}, {{hDesc, hy}, {cDesc, cy}},
               trains ? std::optional(ReserveSpace{reserve, reserveBytes}) : std::nullopt);
  });
}

cudnnStatus_t cudnnRNNBackwardData_v8(cudnnHandle_t handle, cudnnRNNDescriptor_t desc,
                                      const int32_t /*deviceLengths*/[], cudnnRNNDataDescriptor_t yDesc,
                                      const void* /*y*/, const void* dy, cudnnRNNDataDescriptor_t xDesc, void* dx,
                                      cudnnTensorDescriptor_t hDesc, const void* /*hx*/, const void* dhy, void* dhx,
                                      cudnnTensorDescriptor_t cDesc, const void* /*cx*/, const void* dcy, void* dcx,
                                      size_t weightBytes, const void* w, size_t /*workspaceBytes*/, void* /*workspace*/,
                                      size_t reserveBytes, void* reserve) {
  return guarded([&] {
    const Network net(desc);
    runBackwardData(at(handle), net, net.checkedWeights(w, weightBytes), {at(yDesc), dy}, {{hDesc, dhy}, {cDesc, dcy}},
                    {at(xDesc), dx}, {{hDesc, dhx}, {cDesc, dcx}}, {reserve, reserveBytes});
  });
}

cudnnStatus_t cudnnRNNBackwardWeights_v8(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnWgradMode_t mode,
                                         const int32_t /*deviceLengths*/[], cudnnRNNDataDescriptor_t xDesc,
                                         const void* /*x*/, cudnnTensorDescriptor_t /*hDesc*/, const void* /*hx*/,
                                         cudnnRNNDataDescriptor_t /*yDesc*/, const void* /*y*/, size_t weightBytes,
                                         void* dw, size_t /*workspaceBytes*/, void* /*workspace*/, size_t reserveBytes,
                                         void* reserve) {
  return guarded([&] {
    const Network net(desc);
    net.checkedWeights(dw, weightBytes);
    if (upTo(mode, CUDNN_WGRAD_MODE_SET) == CUDNN_WGRAD_MODE_SET)
      check(cudaMemsetAsync(dw, 0, net.weightBytes(), at(handle).stream));
    runBackwardWeights(at(handle), net, at(xDesc), dw, {reserve, reserveBytes});
  });
}

cudnnStatus_t cudnnGetRNNTrainingReserveSize(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                             const cudnnTensorDescriptor_t* xDesc, size_t* bytes) {
  return guarded([&] {
    require(handle != nullptr);
    const Sequences inputs = sequencesOf(steps, xDesc);
    at(bytes) = reserveBytesFor({desc, inputs.type, inputs.vectorSize}, inputs);
  });
}

cudnnStatus_t cudnnGetRNNWorkspaceSize(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                       const cudnnTensorDescriptor_t* xDesc, size_t* bytes) {
  const cudnnStatus_t status = cudnnGetRNNTrainingReserveSize(handle, desc, steps, xDesc, bytes);
  tell(bytes, 0);
  return status;
}

cudnnStatus_t cudnnRNNForwardInference(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                       const cudnnTensorDescriptor_t* xDesc, const void* x,
                                       cudnnTensorDescriptor_t hxDesc, const void* hx, cudnnTensorDescriptor_t cxDesc,
                                       const void* cx, cudnnFilterDescriptor_t wDesc, const void* w,
                                       const cudnnTensorDescriptor_t* yDesc, void* y, cudnnTensorDescriptor_t hyDesc,
                                       void* hy, cudnnTensorDescriptor_t cyDesc, void* cy, void* /*workspace*/,
                                       size_t /*workspaceBytes*/) {
  return guarded([&] {
    const Sequences inputs = sequencesOf(steps, xDesc);
    const Network net(desc, inputs.type, inputs.vectorSize);
    runForward(at(handle), net, net.checkedWeights(w, wDesc), {inputs, x}, {{hxDesc, hx}, {cxDesc, cx}},
               {sequencesOf(steps, yDesc), y}, {{hyDesc, hy}, {cyDesc, cy}}, std::nullopt);
  });
}

cudnnStatus_t cudnnRNNForwardTraining(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                      const cudnnTensorDescriptor_t* xDesc, const void* x,
                                      cudnnTensorDescriptor_t hxDesc, const void* hx, cudnnTensorDescriptor_t cxDesc,
                                      const void* cx, cudnnFilterDescriptor_t wDesc, const void* w,
                                      const cudnnTensorDescriptor_t* yDesc, void* y, cudnnTensorDescriptor_t hyDesc,
                                      void* hy, cudnnTensorDescriptor_t cyDesc, void* cy, void* /*workspace*/,
                                      size_t /*workspaceBytes*/, void* reserve, size_t reserveBytes) {
  return guarded([&] {
    const Sequences inputs = sequencesOf(steps, xDesc);
    const Network net(desc, inputs.type, inputs.vectorSize);
    runForward(at(handle), net, net.checkedWeights(w, wDesc), {inputs, x}, {{hxDesc, hx}, {cxDesc, cx}},
               {sequencesOf(steps, yDesc), y}, {{hyDesc, hy}, {cyDesc, cy}}, ReserveSpace{reserve, reserveBytes});
  });
}

cudnnStatus_t cudnnRNNBackwardData(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                   const cudnnTensorDescriptor_t* /*yDesc*/, const void* /*y*/,
                                   const cudnnTensorDescriptor_t* dyDesc, const void* dy,
                                   cudnnTensorDescriptor_t dhyDesc, const void* dhy, cudnnTensorDescriptor_t dcyDesc,
                                   const void* dcy, cudnnFilterDescriptor_t wDesc, const void* w,
                                   cudnnTensorDescriptor_t /*hxDesc*/, const void* /*hx*/,
                                   cudnnTensorDescriptor_t /*cxDesc*/, const void* /*cx*/,
                                   const cudnnTensorDescriptor_t* dxDesc, void* dx, cudnnTensorDescriptor_t dhxDesc,
                                   void* dhx, cudnnTensorDescriptor_t dcxDesc, void* dcx, void* /*workspace*/,
                                   size_t /*workspaceBytes*/, void* reserve, size_t reserveBytes) {
  return guarded([&] {
    const Sequences inputs = sequencesOf(steps, dxDesc);
    const Network net(desc, inputs.type, inputs.vectorSize);
    runBackwardData(at(handle), net, net.checkedWeights(w, wDesc), {sequencesOf(steps, dyDesc), dy},
                    {{dhyDesc, dhy}, {dcyDesc, dcy}}, {inputs, dx}, {{dhxDesc, dhx}, {dcxDesc, dcx}},
                    {reserve, reserveBytes});
  });
}

cudnnStatus_t cudnnRNNBackwardWeights(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                      const cudnnTensorDescriptor_t* xDesc, const void* /*x*/,
                                      cudnnTensorDescriptor_t /*hxDesc*/, const void* /*hx*/,
                                      const cudnnTensorDescriptor_t* /*yDesc*/, const void* /*y*/,
                                      const void* /*workspace*/, size_t /*workspaceBytes*/,
                                      cudnnFilterDescriptor_t dwDesc, void* dw, const void* reserve,
                                      size_t reserveBytes) {
  return guarded([&] {
    const Sequences inputs = sequencesOf(steps, xDesc);
    const Network net(desc, inputs.type, inputs.vectorSize);
    runBackwardWeights(at(handle), net, inputs, net.checkedWeights(dw, dwDesc), {reserve, reserveBytes});
  });
}

cudnnStatus_t cudnnRNNForwardInferenceEx(cudnnHandle_t handle, cudnnRNNDescriptor_t desc,
                                         cudnnRNNDataDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t hxDesc,
                                         const void* hx, cudnnTensorDescriptor_t cxDesc, const void* cx,
                                         cudnnFilterDescriptor_t wDesc, const void* w, cudnnRNNDataDescriptor_t yDesc,
                                         void* y, cudnnTensorDescriptor_t hyDesc, void* hy,
                                         cudnnTensorDescriptor_t cyDesc, void* cy, cudnnRNNDataDescriptor_t /*kDesc*/,
                                         const void* /*keys*/, cudnnRNNDataDescriptor_t /*cDesc*/, void* /*cAttn*/,
                                         cudnnRNNDataDescriptor_t /*iDesc*/, void* /*iAttn*/,
                                         cudnnRNNDataDescriptor_t /*qDesc*/, void* /*queries*/, void* /*workspace*/,
                                         size_t /*workspaceBytes*/) {
  return guarded([&] {
    const Sequences inputs = at(xDesc);
    const Network net(desc, inputs.type, inputs.vectorSize);
    runForward(at(handle), net, net.checkedWeights(w, wDesc), {inputs, x}, {{hxDesc, hx}, {cxDesc, cx}}, {at(yDesc), y},
               {{hyDesc, hy}, {cyDesc, cy}}, std::nullopt);
  });
}

cudnnStatus_t cudnnRNNForwardTrainingEx(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnRNNDataDescriptor_t xDesc,
                                        const void* x, cudnnTensorDescriptor_t hxDesc, const void* hx,
                                        cudnnTensorDescriptor_t cxDesc, const void* cx, cudnnFilterDescriptor_t wDesc,
                                        const void* w, cudnnRNNDataDescriptor_t yDesc, void* y,
                                        cudnnTensorDescriptor_t hyDesc, void* hy, cudnnTensorDescriptor_t cyDesc,
                                        void* cy, cudnnRNNDataDescriptor_t /*kDesc*/, const void* /*keys*/,
                                        cudnnRNNDataDescriptor_t /*cDesc*/, void* /*cAttn*/,
                                        cudnnRNNDataDescriptor_t /*iDesc*/, void* /*iAttn*/,
                                        cudnnRNNDataDescriptor_t /*qDesc*/, void* /*queries*/, void* /*workspace*/,
                                        size_t /*workspaceBytes*/, void* reserve, size_t reserveBytes) {
  return guarded([&] {
    const Sequences inputs = at(xDesc);
    const Network net(desc, inputs.type, inputs.vectorSize);
    runForward(at(handle), net, net.checkedWeights(w, wDesc), {inputs, x}, {{hxDesc, hx}, {cxDesc, cx}}, {at(yDesc), y},
               {{hyDesc, hy}, {cyDesc, cy}}, ReserveSpace{reserve, reserveBytes});
  });
}

cudnnStatus_t cudnnRNNBackwardDataEx(
    cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnRNNDataDescriptor_t /*yDesc*/, const void* /*y*/,
    cudnnRNNDataDescriptor_t dyDesc, const void* dy, cudnnRNNDataDescriptor_t /*dcDesc*/, const void* /*dcAttn*/,
    cudnnTensorDescriptor_t dhyDesc, const void* dhy, cudnnTensorDescriptor_t dcyDesc, const void* dcy,
    cudnnFilterDescriptor_t wDesc, const void* w, cudnnTensorDescriptor_t /*hxDesc*/, const void* /*hx*/,
    cudnnTensorDescriptor_t /*cxDesc*/, const void* /*cx*/, cudnnRNNDataDescriptor_t dxDesc, void* dx,
    cudnnTensorDescriptor_t dhxDesc, void* dhx, cudnnTensorDescriptor_t dcxDesc, void* dcx,
    cudnnRNNDataDescriptor_t /*dkDesc*/, void* /*dkeys*/, void* /*workspace*/, size_t /*workspaceBytes*/, void* reserve,
    size_t reserveBytes) {
  return guarded([&] {
    const Sequences inputs = at(dxDesc);
    const Network net(desc, inputs.type, inputs.vectorSize);
    runBackwardData(at(handle), net, net.checkedWeights(w, wDesc), {at(dyDesc), dy}, {{dhyDesc, dhy}, {dcyDesc, dcy}},
                    {inputs, dx}, {{dhxDesc, dhx}, {dcxDesc, dcx}}, {reserve, reserveBytes});
  });
}

cudnnStatus_t cudnnRNNBackwardWeightsEx(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnRNNDataDescriptor_t xDesc,
                                        const void* /*x*/, cudnnTensorDescriptor_t /*hxDesc*/, const void* /*hx*/,
                                        cudnnRNNDataDescriptor_t /*yDesc*/, const void* /*y*/, void* /*workspace*/,
                                        size_t /*workspaceBytes*/, cudnnFilterDescriptor_t dwDesc, void* dw,
                                        void* reserve, size_t reserveBytes) {
  return guarded([&] {
    const Sequences inputs = at(xDesc);
    const Network net(desc, inputs.type, inputs.vectorSize);
    runBackwardWeights(at(handle), net, inputs, net.checkedWeights(dw, dwDesc), {reserve, reserveBytes});
  });
}
