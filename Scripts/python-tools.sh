#!/bin/sh
# Keeps .build/tools as an environment with the Python tools that build, lint and test the bindings.
set -eu
tools=.build/tools
wanted=Bindings/requirements.txt
! cmp -s "$wanted" "$tools/requirements.txt" || exit 0
Scripts/install-packages.sh python3-venv
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check --requirement "$wanted"
cp "$wanted" "$tools"
