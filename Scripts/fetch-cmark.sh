#!/bin/sh
# Usage: fetch-cmark.sh FOLDER
# Unpacks there the source of the cmark-gfm that is installed, with Debian's patches, so that all builds parse alike.
set -eu
folder=$1
version=$(dpkg-query -W -f '${source:Version}' libcmark-gfm-dev)
[ "$(cat "$folder/version" 2>/dev/null)" != "$version" ] || exit 0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The system seldom lists source packages, so apt gets lists of its own, for the same mirrors.
mkdir -p "$work/lists/partial" "$work/parts"
# shellcheck disable=SC2016 # apt expands these.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >"$work/sources.list"
[ -s "$work/sources.list" ] || { echo "apt knows no Debian mirror; run 'apt-get update'." >&2; exit 1; }
own_apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts" \
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)" "$@"
}
own_apt update
(cd "$work" && own_apt source "cmark-gfm=$version" >/dev/null)

rm -rf "$folder"
mkdir -p "$(dirname "$folder")"
mv "$work"/cmark-gfm-*/ "$folder"
echo "$version" >"$folder/version"
