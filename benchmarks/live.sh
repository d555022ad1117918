#!/usr/bin/env bash
# Plays the sample's four videos as 60 Hz cameras, and reports rate, delay and, each minute, resident memory.
# Usage: benchmarks/live.sh SECONDS [OPTIONS OF `handloom live`]. Needs ffmpeg, and a machine that does nothing else.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=$1
shift
sample=sample-sessions/headset
videos=$(mktemp -d)
trap 'rm -r "$videos"' EXIT

# The sample runs at 30 Hz. Its pictures are kept as they are, so the hands move twice as fast.
for video in "$sample"/cam*.mp4; do
  ffmpeg -v error -itsscale 0.5 -i "$video" -c copy "$videos/$(basename "$video")"
done

./handloom --version >/dev/null
./handloom live --source "$videos"/cam*.mp4 --calibration "$sample/camchain.yaml" --loop --seconds "$seconds" "$@" &
live=$!
elapsed=0
while sleep 1 && kilobytes=$(ps -o rss= -p "$live"); do
  if ((++elapsed % 60 == 0)); then echo "after $((elapsed / 60)) min: $((kilobytes / 1024)) MB resident"; fi
done
wait "$live"
