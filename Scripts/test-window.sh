#!/bin/sh
# Usage: test-window.sh WINDOW [FOLDER]
# Drives the chat window as a user would, on the X display at hand and the server at $SCENARIOS.
# FOLDER gets screenshots.
set -eu
program=$1 pictures=${2:-}
work=$(mktemp -d)
saved=$work/conversation.json
process=
trap '[ -z "$process" ] || kill "$process"; rm -rf "$work"' EXIT
export GSK_RENDERER=cairo GTK_A11Y=none

# Waits until a command succeeds.
expect() {
  what=$1
  shift
  for _ in $(seq 300); do
    if "$@" >/dev/null 2>&1; then echo "ok: $what" && return; fi
    sleep 0.1
  done
  picture failure
  cat "$work/errors" >&2
  echo "Expected: $what" >&2
  exit 1
}

titled() { window=$(xdotool search --onlyvisible --name "$1"); }
last_reply() { jq -e ".messages[-1].model.reply | $1" "$saved"; }
copied() { timeout 2 xclip -o -selection clipboard | grep -F -- "$1"; }
picture() { [ -z "$pictures" ] || { sleep 1 && import -window "$window" "$pictures/$1.png"; }; }
say() { xdotool mousemove --window "$window" 200 795 click 1 type "$1" && xdotool key Return; }
# Presses the control that lies so many stops before the composer.
press() { xdotool mousemove --window "$window" 200 795 click 1 key --repeat "$1" shift+Tab key space; }

# A digest of the upper part of the transcript, less the scroll bar.
view() { import -window "$window" -crop 600x500+0+60 -format '%#' info:; }
moves() { before=$(view) && sleep 0.5 && [ "$(view)" != "$before" ]; }
stands() { ! moves; }

start() {
  if [ -n "$process" ]; then
    kill "$process"
    wait "$process" 2>/dev/null || true
  fi
  "$program" "$SCENARIOS/v1" scenarios "$saved" 2>>"$work/errors" &
  process=$!
  expect "the window opens as '$1'" titled "$1"
  xdotool windowfocus "$window"
}

start '^Chat$'
say 'Which tea?'
expect 'a reply with reasoning is saved' last_reply '.state == "ended" and .parts[0].content.reasoning'
picture light
press 2
expect 'a reply is copied as markdown' copied '| Black | *just boiled* | 4 |'
press 5
expect 'code is copied' copied '    return 2 if tea == "green" else 4  # roughly'

GTK_THEME=Adwaita:dark start Finished
picture dark
press 2
expect 'the conversation is restored' copied '## Two teas'

say card
expect 'a card arrives' last_reply '.state == "ended" and .parts[1].content.card'
picture card
press 4
expect 'its action is sent, and marked as taken' \
  jq -e '.messages[3].model.reply.parts[1].content.card.takenActions == ["pour"] and .messages[4].user.text == "Pour"' "$saved"

say diagram
expect 'a diagram arrives' last_reply '.state == "ended" and (.parts[0].content.text.source | contains("mermaid"))'
picture diagram

say flaky
expect 'a reconnection shows' titled Reconnecting
picture reconnecting
expect 'the reply goes on' titled Finished

say endless
expect 'the window follows the tail' titled Writing
sleep 3
expect 'the text moves' moves
xdotool mousemove --window "$window" 300 300 click --repeat 10 4
expect 'it stands while the reader is further up' stands
xdotool key Escape
expect 'Escape stops the reply' last_reply '.state == "cancelled"'
stopped=$(last_reply .id)
xdotool key ctrl+r
expect 'Ctrl-R asks again' titled Writing
xdotool key Escape
expect 'the new reply takes its place' last_reply ".state == \"cancelled\" and .id != $stopped"
if grep -E 'CRITICAL|Gtk-WARNING|Pango-WARNING' "$work/errors"; then exit 1; fi
