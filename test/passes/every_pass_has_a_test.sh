#!/bin/sh
# Each pass has a test of its own name that runs it alone.
# RUN: %cocl --list-passes > %t
# RUN: test -s %t
# RUN: sh %s %S < %t

status=0
while read -r pass _; do
  file=$(echo "$pass" | tr - _).ll
  if ! grep -qs -- "^; RUN.* --run-pass=$pass " "$1/$file"; then
    echo "$file is missing, or has no line that runs --run-pass=$pass alone" >&2
    status=1
  fi
done
exit $status
