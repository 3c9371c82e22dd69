// The descriptors of recurrent networks and of their data.
#include <algorithm>
#include <climits>
#include <cstring>

#include "runtime/libraries/dnn/rnn_batch.h"

using namespace cocl::dnn;

// Every algorithm runs the same kernels, so a plan has nothing to hold.
struct cudnnPersistentRNNPlan {};

namespace {

cudnnRNNStruct& described(cudnnRNNDescriptor_t desc) {
  require(at(desc).layers > 0);
  return *desc;
}

cudnnRNNStruct projected(cudnnRNNStruct net, int size) {
  net.projectionSize = size == 0 ? net.hiddenSize : size;
  require(size >= 0 && size <= net.hiddenSize && (net.projectionSize == net.hiddenSize || net.cell == CUDNN_LSTM));
  return net;
}

cudnnRNNStruct checked(const cudnnRNNStruct& net) {
  upTo(net.algo, CUDNN_RNN_ALGO_PERSIST_STATIC_SMALL_H);
  upTo(net.cell, CUDNN_GRU);
  upTo(net.biasMode, CUDNN_RNN_SINGLE_REC_BIAS);
  upTo(net.direction, CUDNN_BIDIRECTIONAL);
  upTo(net.inputMode, CUDNN_SKIP_INPUT);
  upTo(net.computeType, CUDNN_DATA_FAST_FLOAT_FOR_FP8);
  upTo(net.mathType, CUDNN_FMA_MATH);
  require(net.hiddenSize > 0 && net.layers > 0 && net.layers <= INT_MAX / 2);
  return projected(net, net.projectionSize);
}

}  // namespace

cudnnStatus_t cudnnCreateRNNDescriptor(cudnnRNNDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyRNNDescriptor(cudnnRNNDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetRNNDescriptor_v8(cudnnRNNDescriptor_t desc, cudnnRNNAlgo_t algo, cudnnRNNMode_t cell,
                                       cudnnRNNBiasMode_t biasMode, cudnnDirectionMode_t direction,
                                       cudnnRNNInputMode_t inputMode, cudnnDataType_t type, cudnnDataType_t computeType,
                                       cudnnMathType_t mathType, int32_t inputSize, int32_t hiddenSize,
                                       int32_t projectionSize, int32_t layers, cudnnDropoutDescriptor_t dropout,
                                       uint32_t flags) {
  return guarded([&] {
    const cudnnRNNStruct net = checked({algo, cell, biasMode, direction, inputMode, type, computeType, mathType,
                                        inputSize, hiddenSize, projectionSize, layers, dropout, flags});
    at(desc) = Network(&net);
  });
}

cudnnStatus_t cudnnGetRNNDescriptor_v8(cudnnRNNDescriptor_t desc, cudnnRNNAlgo_t* algo, cudnnRNNMode_t* cell,
                                       cudnnRNNBiasMode_t* biasMode, cudnnDirectionMode_t* direction,
                                       cudnnRNNInputMode_t* inputMode, cudnnDataType_t* type,
                                       cudnnDataType_t* computeType, cudnnMathType_t* mathType, int32_t* inputSize,
                                       int32_t* hiddenSize, int32_t* projectionSize, int32_t* layers,
                                       cudnnDropoutDescriptor_t* dropout, uint32_t* flags) {
  return guarded([&] {
    tell(algo, at(desc).algo);
    tell(cell, desc->cell);
    tell(biasMode, desc->biasMode);
    tell(direction, desc->direction);
    tell(inputMode, desc->inputMode);
    tell(type, desc->type);
    tell(computeType, desc->computeType);
    tell(mathType, desc->mathType);
    tell(inputSize, desc->inputSize);
    tell(hiddenSize, desc->hiddenSize);
    tell(projectionSize, desc->projectionSize);
    tell(layers, desc->layers);
    tell(dropout, desc->dropout);
    tell(flags, desc->flags);
  });
}

cudnnStatus_t cudnnSetRNNDescriptor_v6(cudnnHandle_t /*handle*/, cudnnRNNDescriptor_t desc, int hiddenSize, int layers,
                                       cudnnDropoutDescriptor_t dropout, cudnnRNNInputMode_t inputMode,
                                       cudnnDirectionMode_t direction, cudnnRNNMode_t cell, cudnnRNNAlgo_t algo,
                                       cudnnDataType_t computeType) {
  return guarded([&] {
    at(desc) = checked({.algo = algo,
                        .cell = cell,
                        .direction = direction,
                        .inputMode = inputMode,
                        .computeType = computeType,
                        .hiddenSize = hiddenSize,
                        .layers = layers,
                        .dropout = dropout});
  });
}

cudnnStatus_t cudnnGetRNNDescriptor_v6(cudnnHandle_t /*handle*/, cudnnRNNDescriptor_t desc, int* hiddenSize,
                                       int* layers, cudnnDropoutDescriptor_t* dropout, cudnnRNNInputMode_t* inputMode,
                                       cudnnDirectionMode_t* direction, cudnnRNNMode_t* cell, cudnnRNNAlgo_t* algo,
                                       cudnnDataType_t* computeType) {
  return cudnnGetRNNDescriptor_v8(desc, algo, cell, nullptr, direction, inputMode, nullptr, computeType, nullptr,
                                  nullptr, hiddenSize, nullptr, layers, dropout, nullptr);
}

cudnnStatus_t cudnnSetRNNMatrixMathType(cudnnRNNDescriptor_t desc, cudnnMathType_t mathType) {
  return guarded([&] { at(desc).mathType = upTo(mathType, CUDNN_FMA_MATH); });
}

cudnnStatus_t cudnnGetRNNMatrixMathType(cudnnRNNDescriptor_t desc, cudnnMathType_t* mathType) {
  return guarded([&] { at(mathType) = at(desc).mathType; });
}

cudnnStatus_t cudnnSetRNNBiasMode(cudnnRNNDescriptor_t desc, cudnnRNNBiasMode_t biasMode) {
  return guarded([&] { at(desc).biasMode = upTo(biasMode, CUDNN_RNN_SINGLE_REC_BIAS); });
}

cudnnStatus_t cudnnGetRNNBiasMode(cudnnRNNDescriptor_t desc, cudnnRNNBiasMode_t* biasMode) {
  return guarded([&] { at(biasMode) = at(desc).biasMode; });
}

cudnnStatus_t cudnnSetRNNPaddingMode(cudnnRNNDescriptor_t desc, unsigned mode) {
  return guarded([&] { at(desc).flags = upTo(mode, CUDNN_RNN_PADDED_IO_ENABLED); });
}

cudnnStatus_t cudnnGetRNNPaddingMode(cudnnRNNDescriptor_t desc, unsigned* mode) {
  return guarded([&] { at(mode) = at(desc).flags; });
}

cudnnStatus_t cudnnSetRNNProjectionLayers(cudnnHandle_t /*handle*/, cudnnRNNDescriptor_t desc, int projectionSize,
                                          int outputProjectionSize) {
  return guarded([&] {
    if (outputProjectionSize != 0) unsupported("a projection of a recurrent network's output");
    *desc = projected(described(desc), projectionSize);
  });
}

cudnnStatus_t cudnnGetRNNProjectionLayers(cudnnHandle_t /*handle*/, cudnnRNNDescriptor_t desc, int* projectionSize,
                                          int* outputProjectionSize) {
  return guarded([&] {
    tell(projectionSize, at(desc).projectionSize);
    tell(outputProjectionSize, 0);
  });
}

cudnnStatus_t cudnnRNNSetClip_v8(cudnnRNNDescriptor_t desc, cudnnRNNClipMode_t mode, cudnnNanPropagation_t nans,
                                 double least, double greatest) {
  return guarded([&] {
    require(mode == CUDNN_RNN_CLIP_NONE || least <= greatest);
    at(desc).clipping = {upTo(mode, CUDNN_RNN_CLIP_MINMAX), upTo(nans, CUDNN_PROPAGATE_NAN), least, greatest};
  });
}

cudnnStatus_t cudnnRNNGetClip_v8(cudnnRNNDescriptor_t desc, cudnnRNNClipMode_t* mode, cudnnNanPropagation_t* nans,
                                 double* least, double* greatest) {
  return guarded([&] {
    tell(mode, at(desc).clipping.mode);
    tell(nans, desc->clipping.nans);
    tell(least, desc->clipping.least);
    tell(greatest, desc->clipping.greatest);
  });
}

cudnnStatus_t cudnnRNNSetClip(cudnnHandle_t /*handle*/, cudnnRNNDescriptor_t desc, cudnnRNNClipMode_t mode,
                              cudnnNanPropagation_t nans, double least, double greatest) {
  return cudnnRNNSetClip_v8(desc, mode, nans, least, greatest);
}

cudnnStatus_t cudnnRNNGetClip(cudnnHandle_t /*handle*/, cudnnRNNDescriptor_t desc, cudnnRNNClipMode_t* mode,
                              cudnnNanPropagation_t* nans, double* least, double* greatest) {
  return cudnnRNNGetClip_v8(desc, mode, nans, least, greatest);
}

cudnnStatus_t cudnnBuildRNNDynamic(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int batch) {
  return guarded([&] { require(handle != nullptr && at(desc).layers > 0 && batch > 0); });
}

cudnnStatus_t cudnnCreatePersistentRNNPlan(cudnnRNNDescriptor_t desc, int batch, cudnnDataType_t /*type*/,
                                           cudnnPersistentRNNPlan_t* plan) {
  return guarded([&] {
    require(at(desc).layers > 0 && batch > 0 && plan != nullptr);
    *plan = new cudnnPersistentRNNPlan;
  });
}

cudnnStatus_t cudnnSetPersistentRNNPlan(cudnnRNNDescriptor_t desc, cudnnPersistentRNNPlan_t plan) {
  return guarded([&] { require(desc != nullptr && plan != nullptr); });
}

cudnnStatus_t cudnnDestroyPersistentRNNPlan(cudnnPersistentRNNPlan_t plan) { return destroy(plan); }

cudnnStatus_t cudnnCreateRNNDataDescriptor(cudnnRNNDataDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyRNNDataDescriptor(cudnnRNNDataDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetRNNDataDescriptor(cudnnRNNDataDescriptor_t desc, cudnnDataType_t type,
                                        cudnnRNNDataLayout_t layout, int steps, int batch, int vectorSize,
                                        const int lengths[], void* filling) {
  return guarded([&] {
    require(steps > 0 && batch > 0 && vectorSize > 0 && lengths != nullptr);
    Sequences made{
        type, upTo(layout, CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED), steps, vectorSize, {lengths, lengths + batch}};
    require(std::ranges::all_of(made.lengths, [&](int length) { return length >= 0 && length <= steps; }));
    require(!made.isPacked() || std::ranges::is_sorted(made.lengths, std::greater()));
    const size_t elementBytes = bytesOf(type);
    if (filling != nullptr) std::memcpy(&made.filling, filling, elementBytes);
    at(desc) = std::move(made);
  });
}

cudnnStatus_t cudnnGetRNNDataDescriptor(cudnnRNNDataDescriptor_t desc, cudnnDataType_t* type,
                                        cudnnRNNDataLayout_t* layout, int* steps, int* batch, int* vectorSize, int room,
                                        int lengths[], void* filling) {
  return guarded([&] {
    tell(type, at(desc).type);
    tell(layout, desc->layout);
    tell(steps, desc->steps);
    tell(batch, desc->batch());
    tell(vectorSize, desc->vectorSize);
    require(lengths == nullptr || room >= desc->batch());
    tellSome(lengths, room, desc->lengths.data(), desc->batch());
    if (filling != nullptr) std::memcpy(filling, &desc->filling, bytesOf(desc->type));
  });
}
