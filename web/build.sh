#!/usr/bin/env bash
# Builds the game for the browser, and writes a static site to web/dist. Any file server can host it.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
missing=()
if ! command -v cargo >/dev/null; then
  missing+=("Rust, from https://rustup.rs")
elif [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
  missing+=("Rust's WebAssembly target: rustup target add $target")
fi
[ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
  missing+=("wasm-bindgen $bindgen: cargo install --locked wasm-bindgen-cli --version $bindgen")
[[ "$(wasm-opt --help 2>/dev/null)" == *reorder-functions-by-name* ]] ||
  missing+=("a recent wasm-opt, from Binaryen: npm install --global binaryen")
if [ ${#missing[@]} != 0 ]; then
  printf 'error: first install %s\n' "${missing[@]}" >&2
  exit 1
fi

cargo build --locked --profile web --target $target
built=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')/$target/web
rm -rf web/dist
wasm-bindgen --target web --no-typescript --out-dir web/dist "$built/moodswarm.wasm"
# Copies of one generic function compress far better side by side. Its usual optimisations would undo that.
wasm-opt --duplicate-function-elimination --remove-unused-module-elements --reorder-functions-by-name \
  --strip-debug --strip-producers web/dist/moodswarm_bg.wasm --output web/dist/moodswarm_bg.wasm
cp web/{page.css,page.js,store.js} assets/art/logo.svg LICENSE web/dist
.ci/notices --target $target > web/dist/THIRD-PARTY.txt
sed "s/@WASM_BYTES@/$(($(wc -c < web/dist/moodswarm_bg.wasm)))/" web/index.html > web/dist/index.html
echo "wrote web/dist. To try it: python3 -m http.server --bind 127.0.0.1 --directory web/dist"
