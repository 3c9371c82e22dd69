// Virtual memory, stream memory operations, batches of copies, and what can be asked about a pointer.
#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

CUdeviceptr addressOf(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }
int* intAt(CUdeviceptr address) { return reinterpret_cast<int*>(address); }

TEST_F(Runtime, MappedMemoryGrowsInPlaceAndMayHaveTwoAddresses) {
  const CUmemAllocationProp properties{
      CU_MEM_ALLOCATION_TYPE_PINNED, {}, {CU_MEM_LOCATION_TYPE_DEVICE, 0}, nullptr, {}};
  const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  int isSupported = 0;
  size_t unit = 0;
  OK(cuDeviceGetAttribute(&isSupported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0));
  ASSERT_EQ(cuMemGetAllocationGranularity(&unit, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM),
            isSupported != 0 ? CUDA_SUCCESS : CUDA_ERROR_NOT_SUPPORTED);
  if (isSupported == 0) return;

  size_t freeBefore = 0;
  size_t freeNow = 0;
  OK(cuMemGetInfo(&freeBefore, nullptr));
  CUdeviceptr base = 0;
  CUmemGenericAllocationHandle memory = 0;
  OK(cuMemAddressReserve(&base, 3 * unit, 4 * unit, 0, 0));
  EXPECT_EQ(base % (4 * unit), 0);
  OK(cuMemCreate(&memory, unit, &properties, 0));
  OK(cuMemMap(base, unit, 0, memory, 0));
  EXPECT_EQ(cuMemsetD32(base, 1, 1), CUDA_ERROR_INVALID_VALUE);
  OK(cuMemSetAccess(base, unit, &access, 1));
  OK(append(intAt(base), 1));
  EXPECT_EQ(cuMemMap(base, unit, 0, memory, 0), CUDA_ERROR_INVALID_VALUE);
  OK(cuMemMap(base + unit, unit, 0, memory, 0));
  OK(cuMemRelease(memory));
  OK(cuMemSetAccess(base + unit, unit, &access, 1));
  OK(append(intAt(base + unit), 2));
  std::array<int, 2> acrossTheSeam{};
  OK(cuMemcpyDtoH(acrossTheSeam.data(), base + unit - sizeof(int), sizeof acrossTheSeam));
  EXPECT_THAT(acrossTheSeam, testing::ElementsAre(0, 12));
  EXPECT_EQ(cuMemsetD8(base, 0, 2 * unit + 1), CUDA_ERROR_INVALID_VALUE);

  EXPECT_EQ(cuMemAddressFree(base, 3 * unit), CUDA_ERROR_INVALID_VALUE);
  OK(cuMemUnmap(base, unit));
  EXPECT_EQ(valueAt(intAt(base + unit)), 12);
  OK(cuMemGetInfo(&freeNow, nullptr));
  EXPECT_EQ(freeNow, freeBefore - unit);
  OK(cuMemUnmap(base + unit, unit));
  OK(cuMemAddressFree(base, 3 * unit));
  OK(cuMemGetInfo(&freeNow, nullptr));
  EXPECT_EQ(freeNow, freeBefore);
}

TEST_F(Runtime, AStreamWaitsForAValueThatAnotherStreamOrTheHostWrites) {
  unsigned* hostFlag = nullptr;
  uint64_t* deviceFlag = nullptr;
  CUstream other = nullptr;
  OK(cudaMallocHost(&hostFlag, sizeof *hostFlag));
  OK(cudaMalloc(&deviceFlag, sizeof *deviceFlag));
  OK(cudaMemset(deviceFlag, 0, sizeof *deviceFlag));
  OK(cuCtxSynchronize());
  OK(cuStreamCreate(&other, CU_STREAM_NON_BLOCKING));
  *hostFlag = 0xfffffff0;  // before 5, since the comparison wraps round
  OK(cuStreamWaitValue64(stream_, addressOf(deviceFlag), uint64_t{1} << 40, CU_STREAM_WAIT_VALUE_AND));
  OK(append(number_, 2, stream_));
  OK(cuStreamWaitValue32(other, addressOf(hostFlag), 5, CU_STREAM_WAIT_VALUE_GEQ));
  OK(append(number_, 1, other));
  OK(cuStreamWriteValue64(other, addressOf(deviceFlag), uint64_t{3} << 40, 0));
  EXPECT_EQ(cuStreamQuery(other), CUDA_ERROR_NOT_READY);
  std::atomic_ref<unsigned>{* hostFlag} = 6;
  EXPECT_EQ(valueAt(number_), 12);
  EXPECT_EQ(cuStreamWriteValue32(other, addressOf(number_) + 1, 0, 0), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(Runtime, ABatchIsCopiedWholeOrNotAtAll) {
  int source = 5;
  int result = 0;
  std::array<void*, 2> to{number_, &result};
  std::array<void*, 2> from{&source, number_};
  std::array<size_t, 2> sizes{sizeof(int), 2 * sizeof(int)};
  const cudaMemcpyAttributes inOrder{cudaMemcpySrcAccessOrderStream, {}, {}, 0};
  size_t failed = 0;
  EXPECT_EQ(cudaMemcpyBatchAsync(to.data(), from.data(), sizes.data(), 2, inOrder, &failed, stream_),
            cudaErrorInvalidValue);
  EXPECT_EQ(failed, 1);
  EXPECT_EQ(valueAt(number_), 0);
  sizes[1] = sizeof(int);
  OK(cudaMemcpyBatchAsync(to.data(), from.data(), sizes.data(), 2, inOrder, &failed, stream_));
  OK(cudaStreamSynchronize(stream_));
  EXPECT_EQ(result, 5);
}

TEST_F(Runtime, ABatchsRowsCountTheTexelsOfItsArray) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaArray_t array = nullptr;
  OK(cudaMallocArray(&array, &format, 3, 2));
  std::array rows{1, 2, 0, 3, 4, 0};
  cudaMemcpy3DBatchOp copy{{cudaMemcpyOperandTypePointer, {.ptr = {rows.data(), 3, 0, {}}}},
                           {cudaMemcpyOperandTypeArray, {.array = {array, {1, 0, 0}}}},
                           {2, 2, 1},
                           cudaMemcpySrcAccessOrderDuringApiCall,
                           0};
  OK(cudaMemcpy3DBatchAsync(1, &copy, nullptr, 0, stream_));
  std::array<int, 4> seen{};
  OK(cudaMemcpy2DFromArray(seen.data(), 8, array, 4, 0, 8, 2, cudaMemcpyDeviceToHost));
  EXPECT_THAT(seen, testing::ElementsAre(1, 2, 3, 4));
}

TEST_F(Runtime, AdviceIsReportedWhereItHoldsForTheWholeRange) {
  char* managed = nullptr;
  OK(cudaMallocManaged(&managed, 3 << 16));
  OK(cudaMemAdvise(managed, 2 << 16, cudaMemAdviseSetPreferredLocation, 0));
  OK(cudaMemAdvise(managed + (1 << 16), 2 << 16, cudaMemAdviseSetReadMostly, 0));
  const auto answer = [&](cudaMemRangeAttribute attribute, size_t first, size_t count) {
    int value = 9;
    EXPECT_EQ(cudaMemRangeGetAttribute(&value, sizeof value, attribute, managed + (first << 16), count << 16),
              cudaSuccess);
    return value;
  };
  EXPECT_EQ(answer(cudaMemRangeAttributePreferredLocation, 0, 2), 0);
  EXPECT_EQ(answer(cudaMemRangeAttributePreferredLocation, 0, 3), cudaInvalidDeviceId);
  EXPECT_EQ(answer(cudaMemRangeAttributeReadMostly, 1, 2), 1);
  EXPECT_EQ(answer(cudaMemRangeAttributeReadMostly, 0, 2), 0);
}

TEST_F(Runtime, APointerTellsItsPoolAndAnIdThatIsNeverReused) {
  CUmemoryPool pool = nullptr;
  OK(cuDeviceGetDefaultMemPool(&pool, 0));
  std::array<unsigned long long, 2> ids{};
  for (unsigned long long& id : ids) {
    CUdeviceptr memory = 0;
    CUmemoryPool seen = nullptr;
    std::array attributes{CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE, CU_POINTER_ATTRIBUTE_BUFFER_ID};
    std::array<void*, 2> answers{static_cast<void*>(&seen), &id};
    OK(cuMemAllocFromPoolAsync(&memory, 8, pool, stream_));
    OK(cuPointerGetAttributes(2, attributes.data(), answers.data(), memory));
    EXPECT_EQ(seen, pool);
    OK(cuMemFreeAsync(memory, stream_));
    OK(cuPointerGetAttributes(1, attributes.data(), answers.data(), memory));
    EXPECT_EQ(seen, nullptr);
  }
  EXPECT_NE(ids[0], ids[1]);
}

TEST_F(Runtime, SynchronousMemoryMakesAFillWait) {
  const int yes = 1;
  OK(cuPointerSetAttribute(&yes, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, addressOf(number_)));
  Gate gate;
  gate.close(stream_);
  const std::jthread opener([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    gate.open = true;
  });
  OK(cudaMemset(number_, 0, sizeof(int)));
  EXPECT_TRUE(gate.open);
}

}  // namespace
}  // namespace cocl::test
