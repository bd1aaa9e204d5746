#!/usr/bin/env bash
# Remakes the docs' screenshots, and the film of a rout, into a folder:
#
#   docs/images/make.sh FOLDER [NAME…]
#
# It needs ImageMagick, and a display of 1920x1080 or more; with none, it starts one with xvfb-run.
# MOODSWARM names the binary, SIZES the sizes, and SCALE the interface scale.
set -euo pipefail

[ $# -ge 1 ] || { echo "usage: $0 FOLDER [NAME…]" >&2; exit 2; }
[ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || exec xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' "$0" "$@"

folder=$1
shift
game=("${MOODSWARM:-}")
[ -n "${game[0]}" ] || game=(cargo run --quiet --manifest-path "$(dirname "$0")/../../Cargo.toml" --)

# A data folder of its own, so that nobody's settings or files change the pictures.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$folder" "$scratch/moodswarm"
echo "(scale: ${SCALE:-1})" >"$scratch/moodswarm/settings.ron"
# Of the system's shared data it gets only the graphics drivers, or the lobby would show Globulation 2's maps.
IFS=: read -ra shared <<<"${XDG_DATA_DIRS:-/usr/local/share:/usr/share}"
export XDG_DATA_DIRS=$scratch
for index in "${!shared[@]}"; do
  mkdir "$scratch/share$index"
  ln -s "${shared[index]}/vulkan" "$scratch/share$index/vulkan"
  XDG_DATA_DIRS+=:$scratch/share$index
done
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$scratch}
moodswarm() { XDG_DATA_HOME=$scratch WINIT_X11_SCALE_FACTOR=1 "${game[@]}" --data "$scratch" "$@"; }

duel=(--map skirmish --seed 1 --players 'strategist:hothead,strategist:timid')

# Sets `call` to the arguments that show one screen.
screen() {
  case $1 in
    menu) call=(play --screen menu) ;;
    lobby) call=(play --screen lobby) ;;
    settings) call=(play --screen settings) ;;
    play) call=(play --scenario bridge --seed 1 --skip-to 400) ;;
    campaign) call=(play --screen campaign) ;;
    editor) call=(edit two_sides) ;;
    guide) call=(play --guided) ;;
    town) call=(watch --map meadows --seed 1 --players boomer:cheerful,turtle --skip-to 4000) ;;
    battle) call=(watch "${duel[@]}" --skip-to 9440) ;;
    studio) call=(watch "${duel[@]}" --skip-to 4500 --moment battle --screen studio) ;;
    counsel) call=(play --story schoolyard --seed 1 --skip-to 230) ;;
    end) call=(watch "${duel[@]}" --moment end) ;;
    *) echo "$0: no picture is named $1" >&2; exit 2 ;;
  esac
}

# Red breaks at about tick 9430.
film() {
  moodswarm watch "${duel[@]}" --skip-to 9370 --overlay fear --frames 50 --screenshot "$scratch/panic.png"
  convert -delay 12 -loop 0 "$scratch"/panic.0*.png -crop 720x366+130+124 +repage -resize 560x -dither None \
    -colors 127 -fuzz 2% -layers Optimize "$folder/panic.gif"
}

[ $# -gt 0 ] || set -- menu lobby campaign editor guide play town battle studio counsel end panic
for name; do
  if [ "$name" = panic ]; then
    film
    continue
  fi
  screen "$name"
  for size in ${SIZES:-1280x720 1920x1080}; do
    moodswarm "${call[@]}" --size "$size" --screenshot "$scratch/frame.png"
    convert "$scratch/frame.png" -strip -depth 6 -quality 90 "$folder/$name-$size.png"
  done
done
