#!/bin/sh
# Usage: picture.sh MDSTREAM FILE
# Renders the demo answer in an xterm, and saves that window. It needs an X display.
set -eu
work=$(mktemp -d)
trap 'kill "$terminal"; rm -rf "$work"' EXIT

# shellcheck disable=SC2016 # The inner shell expands these.
LC_ALL=C.UTF-8 xterm -u8 -fa 'DejaVu Sans Mono' -fd 'VL Gothic' -fs 11 -bg '#1d2021' -fg '#e6e6e6' -b 16 \
  -geometry 80x44+0+0 -e sh -c \
  '"$0" --no-config --hyperlinks Examples/demo.sse; printf "\033[?25l"; sleep 1; echo "$WINDOWID" >"$1"; sleep 60' \
  "$1" "$work/window" &
terminal=$!
until [ -s "$work/window" ]; do
  kill -0 "$terminal"
  sleep 0.1
done
import -window "$(cat "$work/window")" png:- | convert - -trim +repage -bordercolor '#1d2021' -border 16 -strip "$2"
