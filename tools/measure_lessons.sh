#!/usr/bin/env bash
# Measures the results that the lessons ship with, for each lesson whose file is missing. It needs a GPU.
#   tools/measure_lessons.sh [CLI [FOLDER]]
set -euo pipefail

root=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/..
cli=${1:-$root/build/bin/heuriscope-cli}
folder=${2:-$root/resources/lessons/measured}
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT

mkdir -p -- "$folder"
for file in "$root"/resources/lessons/*.json; do
    name=$(basename -- "$file" .json)
    name=${name#*-}
    [[ ! -e $folder/$name.hsstudy ]] || continue
    "$cli" study "$name" --devices cuda:0 --out "$work/$name" >/dev/null
    cp -- "$work/$name/results.hsstudy" "$folder/$name.hsstudy"
    echo "$name is done at $SECONDS s"
done
