# Sourced by scripts that drive the real window. It starts a display of its own
# and a scratch home, and removes both on exit. The display is $screen, or 1280x720.

scratch=$(mktemp -d)
started=()
finish() {
	kill "${started[@]}" 2>/dev/null || true
	wait
	rm -rf "$scratch"
}
trap finish EXIT

export HOME=$scratch XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
unset TRUSTBENCH_WORKSPACE WAYLAND_DISPLAY
mkdir -p "$XDG_CONFIG_HOME/fyne" "$XDG_CACHE_HOME"

# eventually COMMAND...: runs it every $poll seconds until it succeeds, for a minute at most.
eventually() {
	local end=$((SECONDS + 60))
	until "$@"; do
		((SECONDS < end)) || { echo "gave up waiting for: $*" >&2; cat "$scratch/log" >&2; exit 1; }
		sleep "${poll:-0.2}"
	done
}

# Without -noreset the server turns clients away for a moment whenever its last one leaves.
Xvfb -noreset -displayfd 3 -screen 0 "${screen:-1280x720}x24" 3>"$scratch/display" 2>"$scratch/log" &
started+=($!)
eventually test -s "$scratch/display"
DISPLAY=:$(<"$scratch/display")
export DISPLAY

window_is_up() { window=$(xdotool search --onlyvisible --name '^Trustbench'); }

# open_window PROGRAM [ARG...]: starts the program as $app and focuses its window.
open_window() {
	"$@" 2>"$scratch/log" &
	app=$!
	started+=("$app")
	eventually window_is_up
	xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

# copies WORDS: whether the key that copies the command gives a line that starts with these words.
copies() {
	xdotool key ctrl+shift+c
	[[ $(timeout 2 xclip -out -selection clipboard 2>/dev/null) == "trustbench $1"* ]]
}

# answers TAB WORDS: presses a tab's primary button until it has a result.
answers() {
	xdotool key "ctrl+$1"
	copies "$2" || { xdotool key ctrl+Return; sleep 1; copies "$2"; }
}

# cpu_ns: the CPU time that the program has used.
cpu_ns() { awk '{sum += $1} END {printf "%.0f\n", sum}' /proc/"$app"/task/*/schedstat; }

# is_idle: whether the program goes a second with next to no work.
is_idle() {
	local before
	before=$(cpu_ns)
	sleep 1
	(($(cpu_ns) - before < 30000000))
}
