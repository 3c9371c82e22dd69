#!/usr/bin/env bash
# cocl --self-test passes on the device. Where a driver is at fault it says which checks fail and how, goes on after a
# crash, and exits with an error.
#   self_test.sh COCL LAYER
set -euo pipefail

expect() { grep -Eq "$1" <<<"$report" || { echo "the report lacks: $1"; exit 1; }; }

report=$("$1" --self-test) || { echo "$report"; exit 1; }
expect '^  Target +[a-z]'
expect '^  mma.sync +ok$'
expect '^All checks passed\.$'

status=0
report=$(OPENCL_LAYERS=$2 COCL_PROFILE=cpu COCL_LAYER=corrupt=sqrt+crash=cocl_check_divergence "$1" --self-test) || status=$?
echo "$report"
expect '^  double +FAILED: word [45] of thread 0 is 0x[0-9a-f]{8}, not 0x'
expect '^  masks and divergence +FAILED: Killed$'
expect '^  mma.sync +ok$'
expect '^Checks that failed: [2-9]$'
((status == 1))
