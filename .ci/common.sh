# Sourced by every step.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Neither helps a build that is thrown away, and both cost time and disk.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

libraries=(-p di-core -p di-memento)
tools=${DI_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/di-core-ci}

# The peers of the benchmarks and the fuzzer stay out of the main build, in workspaces of their own.
workspaces() {
    grep -l '^\[workspace\]' Cargo.toml */Cargo.toml
}

# A download may fail once without anything being wrong.
retry() {
    "$@" || { sleep 5 && "$@"; } || { sleep 20 && "$@"; }
}

# Runs a test command, and fails also if its filter matched no test.
expect_tests() {
    local output status=0
    output=$("$@") || status=$?
    echo "$output"
    [ "$status" = 0 ] && grep -q '^test result: ok\. [1-9]' <<<"$output"
}

# use_toolchain NAME PACKAGE...: installs conda-forge packages once, and builds with them from here on.
use_toolchain() {
    local prefix=$tools/$1
    export CARGO_TARGET_DIR=$PWD/target/$1
    shift
    if [ ! -e "$prefix/.installed" ]; then
        retry micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
        touch "$prefix/.installed"
    fi
    export PATH=$prefix/bin:$PATH
    rustc --version
}

use_cross_toolchain() {
    use_toolchain cross-1.96 rust=1.96 rust-std-wasm32-unknown-unknown=1.96 rust-std-x86_64-pc-windows-msvc=1.96
}

# run_on_both_targets PACKAGE PROGRAM PROFILE: runs a program natively, then as wasm32 under node.
run_on_both_targets() {
    local program=(--quiet -p "$1" --bin "$2" --profile "$3")
    cargo run "${program[@]}"
    cargo build "${program[@]}" --target wasm32-unknown-unknown
    node .ci/run-wasm.mjs "$CARGO_TARGET_DIR/wasm32-unknown-unknown/${3/dev/debug}/$2.wasm"
    echo "$2 passed in the profile $3, natively and on wasm32"
}

# need COMMAND PACKAGE: installs a Debian package unless its command is there.
need() {
    command -v "$1" >/dev/null && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    retry "${as_root[@]}" apt-get update -qq
    retry "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq "$2" >/dev/null
}
