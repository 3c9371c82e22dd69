#!/usr/bin/env bash
# offline_bazel.sh FOLDER workspace|bzlmod TARGET...
# Builds with Bazel 7 and no network. Stubs in FOLDER stand in for the modules that Bazel would download for itself.
set -euo pipefail
folder=$1 mode=$2
shift 2
stubs=$folder/$mode-stubs
JAVA_HOME=$(dirname "$COCL_TEST_BAZEL")/../lib/jvm
if [[ -d $JAVA_HOME ]]; then export JAVA_HOME; else unset JAVA_HOME; fi
bazel=("$COCL_TEST_BAZEL" --batch --ignore_all_rc_files "--output_base=$folder/$mode")
options=(--noshow_progress --repository_disable_download --spawn_strategy=sandboxed "--symlink_prefix=$mode-")

# stub MODULE [FILE CONTENTS]
stub() {
  local file=$stubs/$1/${2:-BUILD}
  mkdir -p "$(dirname "$file")"
  touch "$stubs/$1/WORKSPACE" "$stubs/$1/BUILD" "$(dirname "$file")/BUILD"
  echo "module(name = '$1')" >"$stubs/$1/MODULE.bazel"
  printf '%b\n' "${3:-}" >"$file"
}

rules=
for rule in cc_binary cc_import cc_library cc_test cc_toolchain cc_toolchain_suite; do
  rules+="def $rule(**kwargs): native.$rule(**kwargs)\n"
done
stub rules_cc cc/builtin.bzl 'info = CcInfo'
stub rules_cc cc/defs.bzl "load(':builtin.bzl', 'info')\nCcInfo = info\n$rules"
stub rules_python python/defs.bzl 'def py_binary(**kwargs): pass\ndef py_test(**kwargs): pass'

if [[ $mode == workspace ]]; then
  stub bazel_skylib bzl_library.bzl 'def bzl_library(**kwargs): pass'
  options+=(--noenable_bzlmod)
  for module in "$stubs"/*; do options+=("--override_repository=${module##*/}=$module"); done
else
  for module in rules_java rules_license rules_proto buildozer protobuf zlib apple_support platforms; do stub $module; done
  # Bazel has this one built in, but only for a WORKSPACE, so such a build must come first.
  cp -r "$(dirname "$(readlink -f "$folder/workspace/external/platforms/BUILD")")"/. "$stubs/platforms"
  echo "use_repo(use_extension('//host:extension.bzl', 'host_platform'), 'host_platform')" >>"$stubs/platforms/MODULE.bazel"
  for module in "$stubs"/*; do options+=("--override_module=${module##*/}=$module"); done
  options+=(--noenable_workspace --lockfile_mode=off "--registry=file://$stubs")
fi
"${bazel[@]}" build "${options[@]}" "$@"
