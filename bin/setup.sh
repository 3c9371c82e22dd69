# The set-up that quickstart, check and lint share. They source this file, which enters the top of the checkout.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."

llvm=22
tools=${XDG_CACHE_HOME:-$HOME/.cache}/cocl-tools
# A command that build_cocl runs its steps under.
build_under=()

say() { printf '==> %s\n' "$*"; }

has() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    say "This needs root, and there is no sudo. Have an administrator run: $*" >&2
    exit 1
  fi
}

# Installs those of the Debian packages that are missing.
install_packages() {
  if ! has apt-get; then
    say "This system has no apt-get. cocl needs its equivalents of: $*"
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing ${missing[*]}"
  as_root apt-get update -qq || say "Some package lists could not be updated; trying with those at hand"
  if ! as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; then
    say "The installation failed. If your distribution has no LLVM $llvm, add the repository at apt.llvm.org." >&2
    exit 1
  fi
}

install_build_packages() {
  install_packages cmake ninja-build g++ "clang-$llvm" "llvm-$llvm-dev" "libclang-$llvm-dev" ocl-icd-opencl-dev \
    pocl-opencl-icd libclblast-dev libvkfft-dev libboost-dev libthrust-dev libcub-dev libcu++-dev \
    liblapacke-dev liblz4-dev libzstd-dev zlib1g-dev python3
}

install_test_packages() {
  install_build_packages
  install_packages "llvm-$llvm-tools" libgtest-dev libgmock-dev oclgrind make meson ccache pkgconf \
    dpkg-dev file procps libeigen3-dev python3-venv
  # Debian 12's device libraries are too old for gfx942.
  if [[ -z ${ROCM_PATH:-} ]] && provide_from_conda rocm rocm-device-libs=6.4 lib/amdgcn/bitcode/ocml.bc --no-deps; then
    export ROCM_PATH=$tools/rocm
  elif [[ -z ${ROCM_PATH:-} ]]; then
    say "WARNING: NOTHING WILL BE COMPILED FOR AMD'S GPUS. Install micromamba, or name a ROCm 6 or later in ROCM_PATH."
  fi
  # Debian's Open MPI takes no device pointers.
  if [[ -z ${COCL_TEST_MPI:-} ]] && CONDA_OVERRIDE_CUDA=12.8 provide_from_conda mpi openmpi=5.0 bin/mpirun; then
    export COCL_TEST_MPI=$tools/mpi
  elif [[ -z ${COCL_TEST_MPI:-} ]]; then
    say "WARNING: THE MPI EXAMPLE WILL NOT BE RUN. Install micromamba, or name a CUDA-aware Open MPI in COCL_TEST_MPI."
  fi
  if [[ -z ${COCL_TEST_TVM:-} ]] && provide_from_pypi tvm apache-tvm==0.27.0.post1 apache-tvm-ffi==0.1.16 \
    cuda-bindings==12.9.11 cuda-pathfinder==1.10.2; then
    export COCL_TEST_TVM=$tools/tvm
  elif [[ -z ${COCL_TEST_TVM:-} ]]; then
    say "WARNING: THE TVM EXAMPLE WILL NOT BE RUN. Name a Python environment that has TVM in COCL_TEST_TVM."
  fi
  # No other driver for CPUs has sub-groups of every width.
  local intel_driver=lib/intel-ocl-cpu/libintelocl.so
  if [[ -z ${COCL_TEST_INTEL_DRIVER:-} ]] && provide_from_conda intel-cpu intel-opencl-rt=2026.2 $intel_driver; then
    export COCL_TEST_INTEL_DRIVER=$tools/intel-cpu/$intel_driver
  elif [[ -z ${COCL_TEST_INTEL_DRIVER:-} ]]; then
    say "WARNING: THE SUB-GROUP FORMS WILL NOT BE RUN. Install micromamba, or name libintelocl.so in COCL_TEST_INTEL_DRIVER."
  fi
}

# provide_from_conda NAME PACKAGE FILE: succeeds if the package's FILE is, or could be put, in $tools/NAME.
provide_from_conda() {
  if [[ ! -e $tools/$1/$3 ]] && has micromamba; then
    say "Installing $2 from conda-forge in $tools/$1"
    micromamba create --quiet --yes --prefix "$tools/$1" --channel conda-forge "${@:4}" "$2" || true
  fi
  [[ -e $tools/$1/$3 ]]
}

# provide_from_pypi NAME REQUIREMENT...: succeeds if $tools/NAME is, or could be made, a Python environment with those.
provide_from_pypi() {
  local environment=$tools/$1 requirements=${*:2}
  [[ $(cat "$environment/installed" 2>/dev/null) != "$requirements" ]] || return 0
  say "Installing $requirements from PyPI in $environment"
  python3 -m venv --clear "$environment" && "$environment/bin/pip" install --quiet --no-compile "${@:2}" &&
    echo "$requirements" >"$environment/installed"
}

# build_cocl [CMAKE_OPTION...]: configures and builds build/. One that exists keeps its generator and compiler.
build_cocl() {
  local first=()
  if [[ ! -f build/CMakeCache.txt ]]; then
    if has ninja; then first+=(-G Ninja); fi
    if has ccache; then first+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    if has "clang++-$llvm"; then first+=("-DCMAKE_CXX_COMPILER=clang++-$llvm" "-DCMAKE_C_COMPILER=clang-$llvm"); fi
    # It is CUDA 12's, with the old names and the new. Debian's Thrust is CUDA 11's.
    if provide_from_conda cccl cccl=2.8 include/thrust --no-deps; then first+=("-DCOCL_CCCL_DIR=$tools/cccl/include"); fi
  fi
  say "Building in $PWD/build"
  "${build_under[@]}" cmake -S . -B build --log-level=WARNING "${first[@]}" "$@"
  CCACHE_BASEDIR=$PWD "${build_under[@]}" cmake --build build --parallel "$(nproc)"
}

# The linters and the tests share this build. NVIDIA's toolkit is hidden from it, since users build without one.
build_for_tests() {
  build_under=(bin/without-nvidia)
  build_cocl -DCOCL_BUILD_TESTS=ON
}
