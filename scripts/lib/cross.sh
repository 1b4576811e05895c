# shellcheck shell=bash
# Building for other systems from x86-64 Linux, and running the Windows program under Wine.
# It is sourced after common.sh.

# shellcheck disable=SC2034 # The scripts use it.
readonly WINDOWS=x86_64-pc-windows-gnu
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target/cross}
mkdir -p "$CARGO_TARGET_DIR"
CARGO_TARGET_DIR=$(realpath "$CARGO_TARGET_DIR")

has_library() { [[ -d $(rustc --print target-libdir --target "$1") ]]; }
has_library_source() { [[ -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]]; }

# Gets the standard library for a target, or else its source.
need_library() {
    local target=$1 rust=$CARGO_TARGET_DIR/rust version
    has_library "$target" && return
    if [[ ! -d $rust ]] && rustup which rustc 2>/dev/null | grep -qF "$(rustc --print sysroot)"; then
        rustup target add "$target" && return
    fi
    has_library_source && return
    # conda-forge lacks most of these libraries, but has their source.
    if [[ ! -d $rust ]] && command -v micromamba >/dev/null; then
        version=$(rustc --version | cut -d ' ' -f 2)
        micromamba create --quiet --yes --prefix "$rust" --channel conda-forge --no-deps \
            "rust=$version" "rust-src=$version" "rust-std-x86_64-unknown-linux-gnu=$version" || true
    fi
    PATH=$rust/bin:$PATH
    has_library_source || fail "Rust's library for $target is missing: rustup target add $target"
}

# cross COMMAND TARGET ARGUMENT...  Runs a command of cargo for a target, in the release profile.
cross() {
    local command=$1 target=$2 cargo=(cargo) options=(--release --locked --target "$2")
    shift 2
    need_library "$target"
    if ! has_library "$target"; then
        # Cargo builds the library from its source only if it is told that it is a nightly.
        cargo=(RUSTC_BOOTSTRAP=1 cargo)
        options+=("-Zbuild-std=std,panic_unwind")
        [[ $target != *-musl ]] || cargo=(RUSTFLAGS="-C link-self-contained=no" "${cargo[@]}")
    fi
    env "${cargo[@]}" "$command" "${options[@]}" "$@"
}

need_mingw() { need x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32; }

# Sets up a Wine of the project's own, which has no sound and leaves the user's menus alone.
need_wine() {
    need_mingw
    if ! command -v wine >/dev/null; then need wine:wine wine:wine64 wine:fonts-wine; fi
    export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEARCH=win64 WINEDEBUG=-all
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winepulse.drv,winealsa.drv='
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    if [[ ! -e $library ]]; then
        wineboot --init
        wineserver --wait
    fi
    if [[ ! -e $library ]]; then
        x86_64-w64-mingw32-gcc -shared -o "$library" scripts/wine/bcryptprimitives.c -ladvapi32
    fi
}
