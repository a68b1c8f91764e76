#!/bin/sh
# Builds the examples as a user would, outside the checkout and from a git URL, and runs them on the server at $SCENARIOS.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A repository of the files as they are now, so that what is not committed yet is tested too.
mkdir "$work/StreamMarkdown"
cp -R Package.swift Sources Tests Benchmarks "$work/StreamMarkdown"
(cd "$work/StreamMarkdown" && git init -q && git add . &&
  git -c user.name=test -c user.email=test@localhost commit -q -m snapshot && git tag 0.1.0)
mkdir "$work/Examples"
cp -R Examples/Package.swift Examples/Sources "$work/Examples"
STREAM_MARKDOWN_URL="file://$work/StreamMarkdown" swift build --package-path "$work/Examples" -Xswiftc -warnings-as-errors
built=$work/Examples/.build/debug

expect() {
  printf '%s' "$2" | grep -qF -- "$1" || { printf 'Expected "%s" in:\n%s\n' "$1" "$2" >&2; exit 1; }
  echo "ok: $1"
}

expect 'clean: true' "$("$built/snippets")"

for tutorial in first-steps:swift first-chat:chat; do
  "$built/${tutorial%:*}" >"$work/printed"
  awk '/^```text$/ { on = 1; next } /^```/ { on = 0 } on' "docs/first-steps-${tutorial#*:}.md" | diff - "$work/printed"
  echo "ok: the tutorial shows what ${tutorial%:*} prints"
done

# Each block of Swift in the docs and doc comments is part of a snippet.
find README.md docs Sources -name '*.md' -exec cat {} + -o -name '*.swift' -exec sed -n 's|^ */// ||p' {} + |
  awk '/^```swift$/ { on = 1; next } /^```/ { on = 0 } on && NF { sub(/^ +/, ""); print }' | while IFS= read -r line; do
  grep -rqF -- "$line" Examples/Sources Examples/Package.swift || { echo "Not in a snippet: $line" >&2; exit 1; }
done

address=$SCENARIOS
expect 'Then pour.' "$(echo Tea? | "$built/chat" "$address/v1" happy)"
expect 'Tea desk (human agent)' "$(echo Tea? | "$built/chat" "$address/v1" handoff)"
expect 'the key is not valid' "$(echo Tea? | "$built/chat" "$address/v1" refused 2>&1)"
[ "$(echo Tea? | "$built/chat" "$address/v1" reconnect)" = "$(echo Tea? | "$built/chat" "$address/v1" happy)" ]
echo 'ok: a reconnection repeats and loses nothing'

for scenario in happy:'Then pour.' card:'Ready' handoff:'Try a cooler pot.'; do
  page=$(timeout 120 chromium --headless --no-sandbox --no-proxy-server --disable-background-networking \
    --user-data-dir="$work/profile" --dump-dom "$address/test.html?from=/patches/${scenario%%:*}" 2>/dev/null)
  expect "${scenario#*:}" "$page"
  expect '<title>final, 0 nodes lost</title>' "$page"
done

xvfb-run -a -s '-screen 0 1000x1000x24' Scripts/test-window.sh "$built/window"
