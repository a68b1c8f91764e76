#!/bin/sh
# Usage: package-name.sh BUILD_PLAN
# Prints the name by which code that is compiled outside SwiftPM can use `package` declarations. It follows the checkout's.
set -eu
grep -m 1 -o '"-package-name","[^"]*"' "$1" | cut -d'"' -f4
