#!/bin/sh
# Usage: test-window.sh WINDOW [FOLDER]
# Drives the chat window as a user would, on the X display at hand and a fresh server at $SCENARIOS. It judges by the
# saved file, the server's journal, the clipboard and the screen. FOLDER gets a screenshot of a failure.
set -eu
program=$1 pictures=${2:-}
work=$(mktemp -d)
saved=$work/conversation.json
process=
trap '[ -z "$process" ] || kill "$process"; rm -rf "$work"' EXIT
export GSK_RENDERER=cairo GTK_A11Y=none GTK_THEME=Adwaita GSETTINGS_BACKEND=memory
export XDG_CONFIG_HOME="$work" XDG_DATA_HOME="$work"
# The light theme's colours.
hit='#FFF1A8' current_hit='#FFC861' error='#B3261E' panel='#F1F3F6'

# Waits until a command succeeds.
await() {
  deadline=$(($(date +%s) + 30))
  until "$@" >/dev/null 2>&1; do
    [ "$(date +%s)" -lt "$deadline" ] || fail "$*"
    sleep 0.05
  done
}

fail() {
  [ -z "$pictures" ] || import -window root "$pictures/failure.png"
  cat "$work/errors" >&2
  echo "Expected: ${what:-}: $1" >&2
  exit 1
}

expect() {
  what=$1
  shift
  await "$@"
  echo "ok: $what"
  what=
}

not() { ! "$@"; }
titled() { window=$(xdotool search --onlyvisible --name "$1"); }
file_has() { jq -e "$1" "$saved"; }
last_reply() { file_has ".messages[-1].model.reply | $1"; }
says() { last_reply ".state == \"ended\" and any(.parts[].content.text.source // empty; contains(\"$1\"))"; }
order() { file_has "[.messages[].model.reply.parts[]?.content.card // empty] | length == 1 and (.[0] | $1)"; }
posted() { curl -fsS "$SCENARIOS/requests" | jq -e "$1"; }
clipboard() { timeout 2 xclip -o -selection clipboard; }
copied() { clipboard | grep -F -- "$1"; }

# Digests of the transcript, less its top and the scroll bar.
view() { import -window "$window" -crop 700x500+0+200 -format '%#' info:; }
shows() { [ "$(view)" = "$1" ]; }
stands() { before=$(view) && sleep 0.2 && shows "$before"; }
# The box around the pixels of a colour. It fails if there is none.
place() { import -window "$window" ppm:- | convert - -fill white +opaque "$1" -format '%@' info: 2>/dev/null | grep -v '^0x0'; }
lies_at() { [ "$(place "$1")" = "$2" ]; }
has_left() { now=$(place "$1") && [ "$now" != "$2" ]; }

keys() { xdotool key --delay 20 "$@"; }
write() { xdotool type --delay 4 "$1"; }
say() { keys ctrl+l && write "$1" && keys Return; }
# Goes to the control that lies so many stops before the composer, once the window has caught up.
reach() { await stands && keys ctrl+l && keys --repeat "$1" shift+Tab; }
press() { reach "$1" && keys space; }

start() {
  "$program" "$SCENARIOS/v1" scenarios "$saved" 2>>"$work/errors" &
  process=$!
  await titled "$1"
  xdotool windowfocus --sync "$window" mousemove 990 990
}

quit() {
  keys ctrl+q
  wait "$process"
  process=
}

start_afresh() {
  quit
  rm "$saved"
  start '^Chat$'
}

copying() {
  start '^Chat$'
  write 'Which' && keys shift+Return && write 'tea?' && keys Return
  expect 'a reply with reasoning is saved' last_reply '.state == "ended" and .parts[0].content.reasoning'
  expect 'a prompt has its lines and its time' file_has '.messages[0].user | .text == "Which\ntea?" and .timestamp > 0'
  press 6
  expect 'code is copied' copied '    return 2 if tea == "green" else 4  # roughly'
  quit
  start Finished
  press 2
  expect 'a restored reply is copied as markdown' copied '| Black | *just boiled* | 4 |'
  expect 'the copy is the answer alone' not copied 'They ask'
}

searching() {
  keys ctrl+f && write green
  expect 'a search marks its hits' place "$hit"
  await stands
  last=$(place "$current_hit")
  keys Return
  expect 'Enter goes to the hit before' has_left "$current_hit" "$last"
  keys shift+Return
  expect 'Shift-Enter goes to the next' lies_at "$current_hit" "$last"
  keys ctrl+a && write 'easy to compare'
  await not place "$hit"
  expect 'a hit in reasoning is unfolded' place "$current_hit"
  keys Escape
  expect 'Escape takes the marks away' not place "$current_hit"
}

versions() {
  start_afresh
  say moody
  await says 'request 1'
  press 1
  expect 'a failure to regenerate shows' place "$error"
  expect 'and the answer stays' says 'request 1'
  press 1
  expect 'its retry brings a second version' says 'request 3'
  press 1
  expect 'the previous version comes back' says 'request 1'
  press 1
  expect 'and the next' says 'request 3'
  keys ctrl+e ctrl+a && write tools && keys Return
  await says 'sencha in stock'
  expect 'an edited prompt is another version' file_has '(.messages | length) == 2 and (.versions | length) == 2'
  reach 4
  folded=$(view)
  keys space
  expect 'a call unfolds' not shows "$folded"
}

failures() {
  start_afresh
  say broken
  expect 'an error status fails the prompt' file_has '.messages[0].user.delivery == "failed"'
  say busy
  expect 'a passing error is tried again' says 'request 2'
  expect 'what failed is not sent as history' posted '.[-1].body.messages == [{role: "user", content: "busy"}]'
  press 7
  expect 'the failed prompt has its own retry' \
    file_has '(.messages | length) == 4 and .messages[0].user.delivery == null and .messages[1].model.reply.parts[0]'
  say moody
  expect "the server's own message is kept" last_reply '.failure | tostring | contains("the kettle is cold")'
  say flaky
  expect 'a reconnection shows' titled Reconnecting
  expect 'the reply goes on' says 'Then pour.'
}

attaching() {
  echo 'two spoons' >"$work/notes.txt"
  keys ctrl+o
  chat=$window
  await titled 'Attach a file'
  xdotool windowfocus --sync "$window"
  keys ctrl+l && write "$work/notes.txt"
  await stands
  keys Return
  await not xdotool search --onlyvisible --name 'Attach a file'
  window=$chat
  xdotool windowfocus --sync "$window"
  say 'Read this'
  expect 'a file goes with the prompt' posted '.[-1].body.messages[-1].content[1].text == "notes.txt:\ntwo spoons\n"'
  expect 'and is saved with it' file_has '.messages[-2].user.attachments[0].name == "notes.txt"'
}

paying() {
  start_afresh
  say pay
  await says 'your order'
  reach 6 && write 'secret note' && keys Tab && write 97
  say discount
  expect 'a later reply updates the same card' order 'tostring | contains("9.00")'
  await says cheaper
  press 9
  expect 'an action for the host is loading' order '.claims[0].state.loading'
  await place "$panel"
  keys Escape
  expect 'cancelling releases it' order '.claims == []'
  confirm_payment
  expect 'the host can fail it' order '.claims[0].state.failed'
  reach 10 && keys End && write 53
  confirm_payment
  expect 'what was typed before the update counts, and it is done' order '.claims[0].state.done'
  say receipt
  expect 'the card finishes where it stood' order '.elements[1].stepper.current == 2'
  expect 'the model hears nothing of it' posted 'tostring | contains("receipt") and (test("secret|9753|Pay\\b") | not)'
  expect 'and the fields are not saved' not grep -E 'secret|"9753"' "$saved"
}

confirm_payment() {
  press 9
  await place "$panel"
  keys shift+Tab space
}

answering_a_form() {
  say survey
  await last_reply '.state == "ended" and .parts[0].content.card'
  press 5
  press 9
  press 12
  reach 14 && write 2027-03-04
  press 3
  expect 'an action for the server sends the fields' \
    posted '.[-1].body.messages[-1].content == "Send\nDay: 2027-03-04\nWith: Milk\nPot: Clay\nOrder it again: true\nRating: 4"'
}

handing_over() {
  start_afresh
  say person
  expect 'a person writes unasked' says 'Which tea was it?'
  say Sencha
  await says Noted
  expect 'and stays the author' last_reply '.parts[0].author.agent.name == "Tea desk"'
  say thanks
  expect 'until they hand back' last_reply '.state == "ended" and .speaker.model'
}

resuming() {
  say long
  await file_has '.messages[-1].model | .resumePoint.lastEventID and .reply.state != "ended"'
  kill -KILL "$process"
  wait "$process" 2>/dev/null || true
  start Stopped
  press 1
  expect 'a reply saved in flight is resumed, with no line lost or repeated' \
    last_reply '.state == "ended" and ([.parts[].content.text.source] | add) == ([range(80) | "- cup \(. + 1)\n"] | add)'
  expect 'from its last event' posted '.[-1].lastEventID != null'
}

loading_history() {
  quit
  CHAT_HISTORY=$SCENARIOS/flaky/history start Finished
  keys alt+Home
  expect 'a failure to load history shows' place "$error"
  await stands
  kept=$(view)
  load_earlier
  expect 'older messages are loaded' file_has '.messages[0].user.id == "old-40"'
  await stands
  expect "and the reader's place is kept" shows "$kept"
  expect 'the next page is asked for at the top' pages_up_to_failure
}

pages_up_to_failure() { keys Page_Up && place "$error"; }
load_earlier() { xdotool mousemove --window "$window" 380 45 click 1 mousemove 990 990; }

following() {
  quit
  jq '.messages[20:22] as [$prompt, $reply] | .messages = [range(5000) as $n
    | ($prompt | .user.id = "p\($n)" | .user.text = "Question \($n)?"), ($reply | .model.reply.id = "r\($n)"
    | .model.reply.parts |= .[:1] | .model.reply.speaker = {model: {}})]' "$saved" >"$work/long.json"
  mv "$work/long.json" "$saved"
  start Finished
  keys ctrl+f && write 'Question 17?'
  expect 'a search goes far back in 10,000 messages' place "$current_hit"
  keys Escape
  say endless
  await titled Writing
  expect 'the window follows the tail' not stands
  xdotool mousemove --window "$window" 300 300 click --repeat 10 --delay 10 4
  expect 'it stands while the reader is further up' stands
  await titled Writing
  xdotool mousemove --window "$window" 380 775 click 1
  expect 'a button jumps to the end, and follows again' keeps_moving
  keys Escape
  expect 'Escape stops the reply' titled Stopped
  quit
  expect 'closing saves it' last_reply '.state == "cancelled"'
}

keeps_moving() { ! stands && ! stands && ! stands; }

copying
searching
versions
failures
attaching
paying
answering_a_form
handing_over
resuming
loading_history
following
if grep -E 'CRITICAL|Gtk-WARNING|Pango-WARNING' "$work/errors"; then exit 1; fi
