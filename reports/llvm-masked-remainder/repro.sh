#!/bin/sh
# Shows the bug that report.md describes, and writes nothing into this folder.
# Exits with 1 while the bug is there, 0 when it is gone, and 125 when it cannot tell.
# To test another build, set its path in: CLANG

: "${CPU_SECONDS:=60}" "${WALL_SECONDS:=600}"

set -u
export LC_ALL=C CUDA_CACHE_DISABLE=1

verdict() {
    printf '%s\n' "$2"
    exit "$1"
}
present() { verdict 1 "The bug is there: $1"; }
gone() { verdict 0 "The bug is gone: $1"; }
unknown() { verdict 125 "Cannot tell: $1"; }

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || unknown "this script's folder is missing."
store=${WARPSMITH_HOME:-${XDG_CACHE_HOME:-${HOME-}/.cache}/warpsmith}
work=$(mktemp -d) || unknown 'there is no temporary folder; set TMPDIR.'
trap 'rm -rf -- "$work"' EXIT
trap 'exit 130' HUP INT TERM

need() {
    [ -f "$here/$1" ] || unknown "$1 is missing from $here."
}

take() {
    for file do
        need "$file"
        cp -- "$here/$file" "$work" || unknown 'the temporary folder is full; set TMPDIR.'
    done
}

# The tools run in $work, so every path must be absolute.
anchor() {
    case $tool in /*) ;; */*) tool=$PWD/$tool ;; esac
}

# use VARIABLE VALUE NAME CANDIDATE...
# Sets $tool to VALUE, or else to the first candidate that exists, or else to the bare NAME.
use() {
    variable=$1 tool=$2 name=$3
    shift 3
    for candidate do
        if [ -z "$tool" ] && [ -f "$candidate" ]; then tool=$candidate; fi
    done
    : "${tool:=$name}"
    case $tool in
    */*) [ -f "$tool" ] || unknown "there is no file $tool; set $variable to the path of $name." ;;
    *.so | *.so.* | *.json) ;;
    *) tool=$(command -v -- "$tool") || unknown "$name is not on the PATH; set $variable to its path." ;;
    esac
    anchor
}

# Compiles the folder's NAME.c to $work/NAME.
build() {
    need "$1.c"
    # CC may hold flags.
    # shellcheck disable=SC2086
    [ -x "$work/$1" ] || ${CC:-cc} -o "$work/$1" "$here/$1.c" -ldl
}

# Runs a command in $work, within the limits. Sets $status, and $ending to one of
# success, failure, crash, hang and absent.
# shellcheck disable=SC3045
attempt() {
    printf '+ %s\n' "$*"
    if timeout --foreground 9 true 2>/dev/null; then
        set -- timeout --foreground "$WALL_SECONDS" "$@"
    fi
    (
        cd -- "$work" && ulimit -c 0 && ulimit -S -t "$CPU_SECONDS" || exit 125
        [ -z "${MEMORY_KIB-}" ] || ulimit -v "$MEMORY_KIB" || exit 125
        exec "$@"
    ) >"$work/log" 2>&1 </dev/null
    status=$?
    head -n 40 "$work/log"
    case $status in
    0) ending=success ;;
    124 | 152) ending=hang ;;
    125 | 126 | 127 | 129 | 130 | 137 | 143) ending=absent ;;
    1 | 255) ending=failure ;;
    # glslang's statuses for a failed compilation and a failed link.
    2 | 3) if [ "$variable" = GLSLANG ]; then ending=failure; else ending=crash; fi ;;
    *) ending=crash ;;
    esac
    # clang's driver, and some fatal errors, hide a crash behind an ordinary status.
    if [ "$ending" = failure ]; then
        if said 'CPU time limit exceeded'; then
            ending=hang
        elif said 'LLVM ERROR:' || said 'error in backend:' || said 'PLEASE submit a bug report' ||
            said 'failed due to signal' || said 'internal compiler error'; then
            ending=crash
        fi
    fi
}

said() {
    grep -F -i -q -e "$1" "$work/log"
}

# Runs $tool. NVRTC and libLLVM are libraries, which get their command line from a small program.
run() {
    case $variable:${tool##*/} in
    NVRTC:*) wrapper=nvrtc && set -- ./nvrtc "$tool" "$@" ;;
    OPT:*.so* | LLC:*.so*) wrapper=libllvm && set -- ./libllvm "$tool" "$name" "$@" ;;
    *) wrapper='' && set -- "$tool" "$@" ;;
    esac
    [ -z "$wrapper" ] || build "$wrapper" || unknown "$wrapper.c does not build; set CC to a C compiler."
    attempt "$@"
    [ "$ending" != absent ] || unknown "$tool did not run (status $status); set $variable to a working $name."
}

otherwise() {
    unknown "$name fails in another way ($ending, status $status)."
}

# A module without comments, spacing, version stamps and debug information.
essence() {
    case $1 in
    *.ptx) sed -e 's|//.*||' -e '/^[[:space:]]*\.section/,$d' -e '/^[[:space:]]*\.file/d' \
        -e '/^[[:space:]]*\.loc[[:space:]]/d' -e '/^\.version/d' "$1" | tr -d ' \t\n' ;;
    *.ll) sed -e 's/;.*//' -e 's/ #[0-9][0-9]*//' -e '/^attributes/d' -e '/^source_filename/d' \
        -e '/^target /d' -e '/^!/d' "$1" | tr -d ' \t\n' ;;
    *.spv) tail -c +21 "$1" ;;
    *) cat "$1" ;;
    esac
}

# Whether a file that was just made is the code that the folder records.
unchanged() {
    need "$1"
    [ "$(essence "$here/$1" | cksum)" = "$(essence "$work/$1" | cksum)" ]
}

# The reproducer itself.

take kernel.cu
use CLANG "${CLANG-}" clang "$store"/tools/clang/23.1.3/bin/clang-23
run -x cuda --cuda-device-only -nocudainc -nocudalib -S --cuda-gpu-arch=sm_80 --cuda-feature=+ptx80 -O2 -fsigned-char -fno-crash-diagnostics kernel.cu -o clang.ptx
[ "$ending" != success ] || gone "$name succeeds."
said 'Do not know how to split this operator'\''s operand!' || otherwise
present "$name gives the recorded message."
