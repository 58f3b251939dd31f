#!/usr/bin/env bash
# Installs what is missing, builds, and opens Snowdesk: on the demo, or with the arguments given.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/packaging/packages.sh"
bin=$root/build/bin

show_demo_in_terminal() {
    home=$(mktemp -d)
    trap 'kill "${sandbox:-}" 2>/dev/null && wait "$sandbox"; rm -rf "$home"' EXIT
    exec 3< <(exec "$bin/snowdesk-sandbox" --dir "$home")
    sandbox=$!
    read -r _ <&3
    for command in procedures plan channels; do
        printf '\n$ snowdesk-cli %s\n' "$command"
        # channels exits with 1 when one is in trouble, as some in the demo are.
        SNOWFLAKE_HOME=$home XDG_DATA_HOME=$home "$bin/snowdesk-cli" "$command" -p "$home/project" -c sandbox ||
            [[ $command == channels && $? == 1 ]]
    done
}

build snowdesk snowdesk-cli snowdesk-sandbox snowdesk-odbc

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-} || ${1:-} =~ ^(-h|--help|--version)$ ]]; then
    exec "$bin/snowdesk" "${@:---demo}"
fi
echo "There is no display, so the window cannot open."
if (($# > 0)) && [[ $* != --demo ]]; then
    echo "The same work can be done from the command line: $bin/snowdesk-cli --help"
    exit 1
fi
echo "Here is the demo through the command line instead."
show_demo_in_terminal
