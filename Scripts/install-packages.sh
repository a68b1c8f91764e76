#!/bin/sh
# Installs those of the named Debian packages that are missing. Elsewhere it does nothing.
set -eu
command -v dpkg-query >/dev/null || exit 0

# Two targets may be made at once, and apt refuses a second run.
exec 9<"$0"
flock 9

missing=
for package in "$@"; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing$missing"
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086 # Each name is a word.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
