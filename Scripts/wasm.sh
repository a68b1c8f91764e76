#!/bin/bash
# Usage: wasm.sh FOLDER
# Compiles MDWebEngine into the files of the web component in FOLDER, with Embedded Swift, which SwiftPM cannot.
set -euo pipefail
folder=$1
cmark=$folder/cmark
toolchain=$(dirname "$(readlink -f "$(command -v swiftc)")")
libc_headers=/usr/include/wasm32-wasi

# Each module comes after those that it imports.
modules=(MDBytes MDJSON StreamMarkdown MDDiagram MDRender StreamWire MDChat MDPlayback)
# A page has no use for these, so they are free to use what Embedded Swift lacks.
left_out='MDRender/(Layout|Terminal|Theme/[^G]|Runs/Run(Builder|Maker)|Renderers/(TextStream|WholeText))'
left_out+='|MDPlayback/(Terminal|Kept/(Views|Whole)|Forms/(Text|Edit|Code|Inert|Page|Silent))'
left_out+='|MDPlayback/Options/(Option\+Output|Settings\+Forms)'
left_out+='|MDChat/(Live|Conversation|Saving)|(StreamWire|MDPlayback)/Saved'

# What each file exports. The linker finds the code that goes with that.
declare -A exports=(
  [markdown]=$(echo malloc free engine_{set,new,free,write,end,fail,cancel,draw,due,status,message,summary})
  [providers]=$(echo providers_{set,write,end,stop})
  [diagrams]=diagrams_draw
)

includes=("-I$folder/include" "-I$cmark/src" "-I$cmark/extensions" -isystem "$libc_headers")
swift=(swiftc -target wasm32-unknown-none-wasm -enable-experimental-feature Embedded -swift-version 6 -wmo -Osize
  -parse-as-library -warnings-as-errors -package-name StreamMarkdown -I "$folder" -I Sources/CCmark
  -I Bindings/Web/Engine)
# These let the linker drop and merge more.
frontend=(-function-sections -disable-stack-protector -internalize-at-link -mergeable-traps -assume-single-threaded)
# Even for size, Swift would copy much of its library into each caller, which makes the files a quarter larger.
frontend+=(-disable-llvm-merge-functions-pass -ignore-always-inline -sil-inline-threshold 0 -sil-unroll-threshold 0)
optimiser=('-sil-disable-pass=closure-specializ,loop-rotate,loop-unroll,array-property-opt'
  -sil-inline-{global-init-benefit=0,trivial-function-threshold=6,removed-call-benefit=6})
for flag in "${frontend[@]}"; do swift+=(-Xfrontend "$flag"); done
for flag in "${optimiser[@]}"; do swift+=(-Xllvm "$flag"); done
for flag in -D__wasi__ -msimd128 "${includes[@]}"; do swift+=(-Xcc "$flag"); done

# Whether a product is missing, or older than one of the files that follow.
is_stale() {
  [[ ! -e $1 || -n $(find "${@:2}" "$0" -newer "$1" -print -quit) ]]
}

compile_c() {
  local clang=("$toolchain/clang" --target=wasm32-wasi -nostdlibinc -Oz -fno-builtin-{fprintf,snprintf} -DNDEBUG
    "${includes[@]}" -c) file
  for file in system unicode; do
    "${clang[@]}" -Wall -Wextra -Werror "Bindings/Web/Engine/$file.c" -o "$folder/$file.o"
  done
  is_stale "$folder/cmark.a" "$cmark/version" Scripts/fold-table.py || return 0
  # cmake would generate these headers.
  cp /usr/include/cmark-gfm{_export,_version,-extensions_export}.h /usr/include/cmark-gfm/config.h "$folder/include"
  [[ -e $cmark/case_fold_switch.inc ]] || mv "$cmark/src/case_fold_switch.inc" "$cmark"
  python3 Scripts/fold-table.py <"$cmark/case_fold_switch.inc" >"$folder/include/case_fold_switch.inc"
  for file in "$cmark"/{src,extensions}/*.c; do
    [[ $file == */main.c ]] || "${clang[@]}" -w "$file" -o "${file%.c}.o"
  done
  "$toolchain/llvm-ar" rcs "$folder/cmark.a" "$cmark"/{src,extensions}/*.o
}

compile_modules() {
  local module files product earlier=()
  for module in "${modules[@]}"; do
    mapfile -t files < <(find "Sources/$module" -name '*.swift' | grep -Ev "$left_out" | sort)
    product=$folder/$module.swiftmodule
    if is_stale "$product" "Sources/$module" "${earlier[@]}"; then
      echo "Compiling $module"
      "${swift[@]}" -module-name "$module" -emit-module -emit-module-path "$product" "${files[@]}"
      touch "$product"
    fi
    earlier+=("$product")
  done
}

# Usage: link OBJECT NAME EXPORTS [FLAG...]
link() {
  local names
  read -ra names <<<"$3"
  # With the stack first, an overflow traps and overwrites nothing. Each part adds slots to the table.
  "$toolchain/wasm-ld" --no-entry --strip-debug --no-demangle --stack-first -z stack-size=1048576 --growable-table \
    --allow-multiple-definition --Map="$folder/$2.map" "${names[@]/#/--export=}" "${@:4}" \
    "$1" "$folder"/{system.o,unicode.o,cmark.a} /usr/lib/wasm32-wasi/libc.a \
    "$toolchain/../lib/swift/embedded/wasm32-unknown-none-wasm/libswiftUnicodeDataTables.a" \
    /usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a -o "$folder/$2.linked"
}

# The modules hold no machine code. All that the exports reach is generated here, and optimised as a whole.
compile_engine() {
  is_stale "$folder/engine.o" "$folder"/*.swiftmodule Sources/MDWebEngine Bindings/Web/Engine || return 0
  echo "Compiling MDWebEngine"
  # Swift 6.3.1 tells LLVM that an accessor keeps no pointer to self, though it may yield one. Writes through that are
  # then lost. Where the claim is true, LLVM finds it again.
  "${swift[@]}" -module-name MDWebEngine -lto=llvm-full -emit-ir Sources/MDWebEngine/*.swift -o - |
    sed 's/ captures(none)//g' |
    "$toolchain/clang" --target=wasm32-unknown-none-wasm -c -emit-llvm -Xclang -disable-llvm-passes -x ir - \
      -o "$folder/engine.bc"
  link "$folder/engine.bc" optimised "${exports[*]}" --lto-obj-path="$folder/engine.o"
}

split_engine() {
  local part
  is_stale "$folder/markdown.wasm" "$folder/engine.o" "$folder/cmark.a" Scripts/split-wasm.py || return 0
  echo "Splitting the engine"
  link "$folder/engine.o" whole "${exports[*]}"
  for part in "${!exports[@]}"; do link "$folder/engine.o" "$part" "${exports[markdown]} ${exports[$part]}"; done
  python3 Scripts/split-wasm.py "$folder" markdown providers diagrams
}

mkdir -p "$folder/include"
Scripts/fetch-cmark.sh "$cmark"
compile_c
compile_modules
compile_engine
split_engine
