#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test without a display.
#   --sanitize does so under the address and undefined-behaviour sanitizers; further arguments go to ctest
#   --jitter   does so with background jobs and disk writes delayed at random; further arguments go to ctest
#   --outside  instead checks Snowdesk against other people's software; further arguments go to pytest
#   --bench    instead measures it beside its peers; further arguments name benchmarks
#   --live CONNECTION  instead tries a real account, in a scratch schema of the connection's database
# With SNOWDESK_ODBC_DRIVER naming Snowflake's driver library, the main tests run through that too.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/packages.sh

# Snowflake's clients look for cloud metadata services unless told not to. Where the system allows it,
# they also get a network that holds nothing but loopback.
on_loopback() {
    export SNOWFLAKE_DISABLE_PLATFORM_DETECTION=true AWS_EC2_METADATA_DISABLED=true DO_NOT_TRACK=1
    if unshare --map-root-user --net true 2>/dev/null; then
        PATH=$PATH:/usr/sbin unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
    else
        "$@"
    fi
}

case ${1:-} in
"")
    build
    if [[ -n ${SNOWDESK_ODBC_DRIVER:-} ]]; then
        install_missing iproute2
        on_loopback ctest --preset release --parallel "$(nproc)"
    else
        ctest --preset release --parallel "$(nproc)"
    fi
    ;;
--sanitize)
    install_missing gnome-keyring libsecret-1-0
    preset=sanitize build
    ctest --preset sanitize --parallel "$(nproc)" "${@:2}"
    ;;
--jitter)
    build
    export LD_PRELOAD=$PWD/build/test-bin/libjitter.so
    build/test-bin/check-jitter
    ctest --preset release --parallel 8 --timeout 1800 "${@:2}"
    ;;
--outside)
    build
    install_missing "${outside_packages[@]}"
    python=$(python_environment tests/outside/requirements.txt)/bin/python
    export SNOWDESK_JARS=$cache_dir/jars
    "$python" tests/outside/fetch_jars.py
    on_loopback "$python" -m pytest -q -rs tests/outside "${@:2}"
    ;;
--bench)
    build
    install_missing iproute2 time xvfb xauth
    python=$(python_environment tests/outside/requirements.txt)/bin/python
    SNOWDESK_PEERS=$(python_environment tests/bench/requirements.txt)
    export SNOWDESK_PEERS
    on_loopback xvfb-run -a -s "-screen 0 1440x900x24" "$python" tests/bench/run.py "${@:2}"
    ;;
--live)
    build test-live
    SNOWDESK_LIVE_CONNECTION=${2:?Name a connection} build/test-bin/test-live
    ;;
*)
    echo "Usage: $0 [--sanitize | --jitter | --outside | --bench | --live CONNECTION]" >&2
    exit 2
    ;;
esac
