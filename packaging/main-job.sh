#!/usr/bin/env bash
# Runs the demo's main job, in a scratch home, with the installed programs in the folder given.
set -euo pipefail
bin=$(realpath "${1:?Name the folder that holds snowdesk}")
scratch=$(mktemp -d)
export HOME=$scratch
export SNOWFLAKE_HOME=$HOME/account XDG_DATA_HOME=$HOME/data XDG_CONFIG_HOME=$HOME/config XDG_RUNTIME_DIR=$HOME
export LANG=C.UTF-8

exec 3< <(exec "$bin/snowdesk-sandbox" --dir "$SNOWFLAKE_HOME")
sandbox=$!
trap 'kill "$sandbox"; wait; rm -rf "$scratch"' EXIT
read -r _ <&3
cd "$SNOWFLAKE_HOME/project"

echo "BEGIN RETURN OBJECT_CONSTRUCT('response_code', 'OK', 'by', 'me'); END;" >~/body.sql
"$bin/snowdesk-cli" override set CONFIGURE_CONNECTOR_INTERNAL --sql ~/body.sql
"$bin/snowdesk-cli" assign H_CATEGORIES WH_HUBS
"$bin/snowdesk-cli" regenerate
"$bin/snowdesk-cli" push --yes | tail -n 1
"$bin/snowdesk-cli" plan | grep 'Nothing to do'
{ "$bin/snowdesk-cli" channels || true; } | grep -c flowing

# The window writes this file once it has signed in, if it remembers that the demo's channels are watched.
mkdir -p "$XDG_CONFIG_HOME/snowdesk"
demo=$(printf 'sandbox\nNORTHWIND-SANDBOX\n127.0.0.1' | sha256sum | cut -c 1-16)
printf '[watchedChannels]\n%s=true\n' "$demo" >"$XDG_CONFIG_HOME/snowdesk/snowdesk.conf"
store=$XDG_DATA_HOME/snowdesk/channels.sqlite
rm "$store"*
TMPDIR=$HOME QT_QPA_PLATFORM=offscreen timeout --kill-after=20 90 "$bin/snowdesk" --demo &
window=$!
for _ in {1..600}; do
    [[ -e $store ]] && break
    sleep 0.1
done
kill "$window"
wait "$window"
[[ -e $store ]] || { echo "The window did not sign in to its demo." >&2; exit 1; }
