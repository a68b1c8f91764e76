#!/bin/sh
# Usage: with-scenarios.sh COMMAND [ARGUMENT...]
# Runs a command while the scenario server listens at $SCENARIOS. It also serves the files of $SITE.
set -eu
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT

# shellcheck disable=SC2086 # The flags are words.
swift build --product ScenarioServer ${SWIFT_FLAGS-}
mkfifo "$work/port"
.build/debug/ScenarioServer "${SITE:-$PWD/Examples/Web}" >"$work/port" &
server=$!
read -r port <"$work/port"
SCENARIOS=http://127.0.0.1:$port no_proxy=127.0.0.1 "$@"
