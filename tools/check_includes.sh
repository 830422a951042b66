#!/usr/bin/env bash
# Fails if includes go round in a circle: between any folders, or between the layers that hold them.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# "including included", for each pair of folders.
folders=$(git grep -E '^#include "[a-z_/]+/[a-z_]+\.[a-z]+"' -- app engine library python ui |
    sed -E 's|^([^:]*)/[^/:]*:#include "(.*)/.*|\1 \2|' | sort -u)
tsort <<<"$folders" >/dev/null
sed -E 's|(\b[a-z]+/[a-z]+)[a-z_/]*|\1|g' <<<"$folders" | tsort >/dev/null
