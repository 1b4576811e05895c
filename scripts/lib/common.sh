# shellcheck shell=bash
# What the shell scripts share: failing, waiting, installing tools, and playing a game in tmux.
# A script sources it from the top of the checkout.

readonly PATIENCE_SECONDS=120

# No game that a script starts may ask the user's own desktop about keys, nor find the user's tmux.
unset DISPLAY WAYLAND_DISPLAY TMUX

fail() {
    echo "${0##*/}: $*" >&2
    if [[ -n ${scratch:-} ]]; then terminal capture-pane -p >&2 2>/dev/null || true; fi
    exit 1
}

# Runs a command until it succeeds.
await() {
    local deadline=$((SECONDS + PATIENCE_SECONDS))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

# need WHAT:PACKAGE...  Installs the Debian package of each command or file that is missing.
need() {
    local pair what missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
    for pair in "$@"; do
        what=${pair%%:*}
        command -v "$what" >/dev/null || [[ $what == /* && -e $what ]] || missing+=("${pair#*:}")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || apt=(sudo --non-interactive "${apt[@]}")
    if ! { "${apt[@]}" update -qq && "${apt[@]}" install -qq --no-install-recommends "${missing[@]}"; }; then
        fail "install these Debian packages, or your system's like, and try again: ${missing[*]}"
    fi
}

# need_python FOLDER REQUIREMENT...  Installs Python tools into FOLDER, and puts them on the PATH.
need_python() {
    local folder=$1
    shift
    if [[ $(cat "$folder/requirements" 2>/dev/null) != "$*" ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || need /usr/share/doc/python3-venv:python3-venv
        python3 -m venv "$folder"
        "$folder/bin/pip" install --quiet --disable-pip-version-check "$@" || fail "pip cannot install $*"
        echo "$*" >"$folder/requirements"
    fi
    PATH=$folder/bin:$PATH
}

# Makes the folder $scratch. It is removed at the end, with the processes that the script began.
make_scratch() {
    scratch=$(mktemp -d)
    trap clean_up EXIT
}

clean_up() {
    local job
    for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
    terminal kill-server 2>/dev/null || true
    rm -rf "$scratch"
}

# A tmux of the script's own.
terminal() { tmux -S "$scratch/tmux" -f /dev/null "$@"; }
shows() { terminal capture-pane -p | grep -iF -- "$1" >/dev/null; }
is_closed() { ! terminal has-session 2>/dev/null; }
has_replay() { compgen -G "$WALLKICK_HOME/replays/*.ron" >/dev/null; }

open() {
    terminal new-session -d -x 80 -y 24 -c "$scratch" env WALLKICK_HOME="$WALLKICK_HOME" "$@"
}

close() {
    terminal send-keys C-c
    await is_closed
}

# Enter ends the pause that a busy machine can cause.
drop_until_saved() {
    if shows paused; then terminal send-keys Enter; else terminal send-keys Space; fi
    has_replay
}

# play_in_tmux PROGRAM...  Plays a game to its end in $WALLKICK_HOME, verifies it and replays it.
play_in_tmux() {
    open "$@" play marathon
    await shows marathon
    await drop_until_saved
    close
    "$@" verify --json "$WALLKICK_HOME"/replays/*.ron | grep '"status":"lost"' ||
        fail "the saved game does not verify"
    "$@" scores marathon --json | grep '"status":"lost"' >/dev/null ||
        fail "the game is not in the score table"

    open "$@" replay
    await shows marathon
    close
}

# serve_and_join PROGRAM...  Starts a server on loopback, and has two bots play a match on it.
serve_and_join() {
    local log=$scratch/serve.log server address
    rm -f "$log"
    # A job in the background would ignore the interrupt that is to stop it.
    set -m
    "$@" serve --listen 127.0.0.1:0 >"$log" </dev/null &
    server=$!
    set +m
    await grep -qs listening "$log"
    address=$(awk 'NR == 1 { print $NF }' "$log")
    "$@" join "$address" --bot 1 --mode versus >/dev/null &
    (cd "$scratch" && "$@" join "$address" --bot 6 --mode versus --record match.ron --json) |
        grep '"place":1' || fail "the strongest bot did not win its online match"
    (cd "$scratch" && "$@" verify match.ron) || fail "the online match does not verify"
    kill -INT "$server"
    wait "$server" || fail "the server did not stop cleanly"
}
