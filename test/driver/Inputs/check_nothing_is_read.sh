#!/usr/bin/env bash
# Names every header and library that NVIDIA has in this machine's system folders, and fails if cocl reads one.
#   check_nothing_is_read.sh COCL SCRATCH_FOLDER    Exits with 77 if no toolkit is installed.
set -euo pipefail
cocl=$1 checkout=$(dirname "$(realpath "$0")")/../../..
rm -rf "$2" && mkdir -p "$2" && cd "$2"
"$checkout/bin/without-nvidia" --list >installed
[[ -s installed ]] || exit 77

# require_own WHAT: fails if a path on the input is, or leads to, one of NVIDIA's.
require_own() {
  sort -u >paths
  [[ -s paths ]] || { echo "$1 read no file at all" && exit 1; }
  if { xargs -d '\n' realpath -ms <paths && xargs -d '\n' realpath -m <paths; } | sed 's|$|/|' |
    grep -F -f <(sed 's|$|/|' installed); then
    echo "$1 read these files of NVIDIA's" && exit 1
  fi
}

# A build that was written for nvcc names the toolkit's folders too.
options=()
while read -r path; do
  if [[ -e $path/include/crt/host_config.h ]]; then
    options+=("-I$path/include" "-L$path/lib64")
    find -L "$path/include" "$path/lib64" -maxdepth 1 -type f
  else
    find -L "$path" -maxdepth 1 -type f
  fi
done <installed >files

# The folders left out hold CCCL, of which cocl has a copy, or what only NVIDIA's own headers include.
sed -n 's|.*/include/||p' files | grep -vE '^(cccl|cub|cuda|nv|thrust|nccl_device)/' | sort -u |
  while read -r header; do printf '#if __has_include(<%s>)\n#include <%s>\n#endif\n' "$header" "$header"; done >all.cu
echo '#include <cub/cub.cuh>' >>all.cu
for language in cu c++; do
  "$cocl" -x "$language" -E all.cu "${options[@]}" -Xcompiler -H --clang-options -H -o /dev/null &>headers.log || true
  sed -n 's|^\.\.* ||p' headers.log | require_own "A compilation with -x $language"
done

echo 'int main() {}' >main.cpp
# CUPTI's libcheckpoint has a name that a project may well use for a library of its own, so cocl passes that on.
mapfile -t libraries < <(sed -nE 's|.*/lib([^/.]*)\.(so\|a)$|-l\1|p' files | grep -vxe -lcheckpoint | sort -u)
"$cocl" main.cpp "${options[@]}" "${libraries[@]}" -Xlinker --trace &>libraries.log || true
grep '^/' libraries.log | grep -v ': ' | require_own "The link"
