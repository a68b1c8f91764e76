#!/bin/sh
# Reports what would break a program written against a commit.
#
#   Scripts/api-check.sh COMMIT
set -eu

git cat-file -e "$1" 2>/dev/null || git fetch --unshallow
commit=$(git rev-parse "$1^{commit}")
baselines=$PWD/.build/api

# api-allowed.txt lists what SwiftPM wrongly takes for a break: new cases of a `@nonexhaustive` enum, and `@_spi` names.
diagnose() {
  swift package diagnose-api-breaking-changes "$commit" --baseline-dir "$baselines" \
    --breakage-allowlist-path Scripts/api-allowed.txt
}

# SwiftPM also counts `package` declarations, which no program can use. A first run writes the baseline, and they
# are taken out of it.
mkdir -p "$baselines"
diagnose >"$baselines/first-run.log" 2>&1 || true
for module in "$baselines/$commit"/*.json; do
  [ -f "$module" ] || { cat "$baselines/first-run.log"; exit 1; }
  jq 'del(.. | objects | select(.isInternal == true))' "$module" >"$baselines/public.json"
  mv "$baselines/public.json" "$module"
done
diagnose
