// Two ranks of a CUDA-aware MPI exchange device memory, with no copy to the host in the program.
//
//   cocl mpi_exchange.cu $(mpicxx --showme:compile) $(mpicxx --showme:link) -forward-unknown-to-host-compiler
//   cocl --run-with-toolkit mpirun -n 2 --mca opal_cuda_support 1 ./a.out
#include <mpi.h>

#include <mpi-ext.h>

#include <cstdio>

constexpr int kCount = 1 << 20;
constexpr int kBlock = 256;

__global__ void fill(int* values, int rank) {
  const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  values[index] = rank * kCount + index;
}

__global__ void countRight(const int* values, int rank, int* right) {
  const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (values[index] == rank * kCount + index) atomicAdd(right, 1);
}

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  MPI_Abort(MPI_COMM_WORLD, 1);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  if (MPIX_Query_cuda_support() == 0) {
    std::fputs("This MPI takes no device pointers, or has not found libcuda.so.1.\n", stderr);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const int partner = 1 - rank;

  int* sent = nullptr;
  int* received = nullptr;
  int* right = nullptr;
  check(cudaMalloc(&sent, kCount * sizeof(int)));
  check(cudaMalloc(&received, kCount * sizeof(int)));
  check(cudaMallocManaged(&right, sizeof(int)));
  *right = 0;

  fill<<<kCount / kBlock, kBlock>>>(sent, rank);
  // MPI knows nothing of streams.
  check(cudaDeviceSynchronize());
  MPI_Sendrecv(sent, kCount, MPI_INT, partner, 0, received, kCount, MPI_INT, partner, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  countRight<<<kCount / kBlock, kBlock>>>(received, partner, right);
  check(cudaDeviceSynchronize());

  std::printf("rank %d has %d of %d values from rank %d\n", rank, *right, kCount, partner);
  const bool isWhole = *right == kCount;
  MPI_Finalize();
  return isWhole ? 0 : 1;
}
