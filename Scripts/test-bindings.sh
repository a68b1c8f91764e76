#!/bin/sh
# Usage: test-bindings.sh [PYTEST_ARGUMENT...]
# Tests what `make dist wheel web` has packed, installed as a user would, with the scenario server at $SCENARIOS.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
packages() { "$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'; }

.build/tools/bin/python -m venv "$work/python"
"$work/python/bin/pip" install --quiet --disable-pip-version-check --no-index .build/dist/streammarkdown-*.whl
# The wheel has had to install with no other package. Only now does the environment see the tools.
packages .build/tools >"$(packages "$work/python")/tools.pth"

mkdir "$work/prefix"
tar -C "$work/prefix" --strip-components=1 -xzf ".build/dist/mdstream-$("$work/python/bin/mdstream" --version |
  cut -d' ' -f2)-linux-$(dpkg --print-architecture).tar.gz"

INSTALLED=$work/prefix "$work/python/bin/python" -B -m pytest --quiet Bindings/Tests "$@"
