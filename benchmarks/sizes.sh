#!/usr/bin/env bash
# Times every command, and the window, at one size of recording. Needs ffmpeg, GNU time and, without a screen, xvfb-run.
# Usage: benchmarks/sizes.sh HANDS BOARD CAMERAS WIDTH HEIGHT, where HANDS is mhp-colour and BOARD is Caliscope's
# recording (docs/results.md). Both are brought to that size, then played over and over to 300 and to 100,000 frames.
set -euo pipefail
hands=$(realpath "$1") board=$(realpath "$2") cameras=$3 width=$4 height=$5
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

./handloom --version >/dev/null
mvn -B -q test-compile dependency:build-classpath -Dmdep.outputFile="$work/classpath" >&2
java=(java @scripts/jvm.options -Dhandloom.home="$PWD" -Dhandloom.patience=3600
  -cp "target/test-classes:target/handloom.jar:$(cat "$work/classpath")")
if [[ -z ${DISPLAY:-} ]]; then screen=(xvfb-run -a -s '-screen 0 1600x1000x24'); else screen=(); fi

# SOURCE NAME FILTER: one play, as NAME-once, with a video for each camera. Past the source's own, its cameras come again.
resize() {
  local videos=("$1"/cam*.mp4) i
  mkdir "$work/$2-once"
  for ((i = 0; i < cameras && i < ${#videos[@]}; i++)); do
    ffmpeg -v error -r 30 -i "${videos[i]}" -vf "$3,setsar=1" -preset veryfast -g 30 "$work/$2-once/cam$i.mp4"
  done
  for (( ; i < cameras; i++)); do cp "$work/$2-once/cam$((i % ${#videos[@]})).mp4" "$work/$2-once/cam$i.mp4"; done
}

# NAME FRAMES: whole plays of NAME-once, as NAME.
lengthen() {
  local video frames
  frames=$(ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 "$work/$1-once/cam0.mp4")
  mkdir "$work/$1"
  for video in "$work/$1-once"/*.mp4; do
    ffmpeg -v error -stream_loop $((($2 - 1) / frames)) -i "$video" -c copy "$work/$1/${video##*/}"
  done
}

# LABEL ARGUMENT...
timed() {
  env time -o "$work/time" -f '%e %M' ./handloom "${@:2}" >"$work/log" 2>&1 || { cat "$work/log" >&2; exit 1; }
  awk -v label="$1" '{ printf "%-30s %.1f s, %d MB\n", label, $1, $2 * 1.024 / 1000 }' "$work/time"
}

commands() {
  local session=$work/hands.handloom out=$work/out format
  timed info info "$work/hands"
  for format in keypoints3d angles gltf boxes mot cvat keypoints2d coco; do
    timed "export $format" export "$session" --format $format --out "$out/$format"
  done
  for format in yolo yolo-pose voc mhp video; do
    timed "export $format, 30 frames" export "$session" --format $format --frames 0-29 --out "$out/$format"
  done
  timed eval eval "$session" --truth "$out/keypoints3d"
  for format in coco cvat mot boxes; do
    timed "import $format" import "$out/$format.handloom" --recording "$work/hands" --format $format --from "$out/$format" --no-track
  done
  timed calibrate calibrate "$work/board" --board charuco:3x4:54 --lens pinhole --out "$out/rig.toml"
  rm -r "$out"
}

resize "$hands" hands "scale=$width:$height"
# A prime number of frames, so that an even sample of many plays meets all of them.
resize "$board" board "trim=end_frame=53,scale=$width:$height:force_original_aspect_ratio=increase,crop=$width:$height"
"${java[@]}" handloom.formats.ResizedRig "$hands/calibration.toml" "$cameras" "$width" "$height" "$work/hands-once/calibration.toml"
timed "track one play" track "$work/hands-once" --session "$work/once.handloom"
for frames in 300 100000; do
  lengthen hands $frames
  lengthen board $frames
  cp "$work/hands-once/calibration.toml" "$work/hands"
  "${java[@]}" handloom.cli.bench.RepeatedSession "$work/once.handloom" "$work/hands" "$work/hands.handloom"
  printf '\nCommands, %s frames\n' $frames
  commands
  printf '\nThe window, %s frames\n' $frames
  "${screen[@]}" "${java[@]}" handloom.ui.WindowTour "$work/hands.handloom" "$work/board"
  rm -r "$work"/{hands,board,hands.handloom}
done
