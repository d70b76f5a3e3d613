#!/usr/bin/env bash
# Takes the screenshots in docs/images from the built program and its bundled examples. Run it as `./dev screenshots`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

home=$(mktemp -d)
Xvfb -displayfd 3 -screen 0 1600x1000x24 3>"$home/display" &
server=$!
trap 'kill $server; rm -rf "$home"' EXIT
until [[ -s $home/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$home/display")
export DISPLAY XDG_CONFIG_HOME=$home XDG_CACHE_HOME=$home XDG_RUNTIME_DIR=$home
examples=build/share/passlens/examples

# shoot NAME GRAPH [KEY...], where a key that starts with = is text to type
shoot() {
  local name=$1 graph=$2 key
  shift 2
  rm -rf "$home/passlens"
  build/bin/passlens "$examples/$graph" &
  sleep 2
  xdotool search --onlyvisible --class passlens windowfocus mousemove 700 5
  for key in "$@"; do
    if [[ $key == =* ]]; then xdotool type "${key#=}"; else xdotool key "$key"; fi
    sleep 1
  done
  sleep 1
  import -window root -strip -colors 255 +dither "PNG8:docs/images/$name.png"
  kill $!

}

export PASSLENS_LANGUAGE=en
ascend=depthwise-1.5.2.tar.xz
shoot window $ascend@TbeBufferFusion
shoot steps $ascend@bn_split
shoot matches $ascend@Conv2DBackpropEltwiseFusionPass period
shoot why-not $ascend@Conv2DBackpropEltwiseFusionPass alt+5
shoot history $ascend@TbeBufferFusion ctrl+f =FusionOp_Conv2D_BN Return Escape v
shoot conversions $ascend@last k
shoot overflow $ascend@TbeBufferFusion shift+w Return =60000 Return s
shoot bisect lite-conv-split-2.0.0.tar.xz@dilated/00_converted_0000.ms shift+b
shoot simulation $ascend@TbeBufferFusion s
shoot failure analyze-fail-2.10.tar.xz
shoot folds $ascend@insert_trans_op 5 Escape shift+z
PASSLENS_LANGUAGE=zh_CN shoot window-zh $ascend@TbeBufferFusion
build/bin/passlens export "$examples/$ascend@trans_data_split" --diff --rewrite 1 -o docs/images/export.svg
