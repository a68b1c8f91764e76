#!/bin/bash
# Usage: wasm.sh FOLDER
# Compiles MDWebEngine into the two engines of the web component in FOLDER, with Embedded Swift, which SwiftPM cannot.
set -euo pipefail
folder=$1
cmark=$folder/cmark
toolchain=$(dirname "$(readlink -f "$(command -v swiftc)")")
libc_headers=/usr/include/wasm32-wasi

# Each module comes after those that it imports.
modules=(MDBytes MDJSON StreamMarkdown MDDiagram MDRender StreamWire MDChat MDPlayback)
# A page has no use for these, so they are free to use what Embedded Swift lacks.
left_out='MDRender/(Layout|Terminal|Theme/[^G]|Runs/Run(Builder|Maker)|Renderers/TextStream)'
left_out+='|MDPlayback/(Terminal|Forms/(Text|Edit|Code|Inert|Page)|Options/(Option\+Output|Settings\+Forms))'
left_out+='|MDChat/(Live|Conversation|Saving)|(StreamWire|MDPlayback)/Saved'

includes=("-I$folder/include" "-I$cmark/src" "-I$cmark/extensions" -isystem "$libc_headers")
swift=(swiftc -target wasm32-unknown-none-wasm -enable-experimental-feature Embedded -swift-version 6 -wmo -Osize
  -parse-as-library -warnings-as-errors -package-name StreamMarkdown -I "$folder" -I Sources/CCmark
  -I Bindings/Web/Engine)
# These let the linker drop and merge more.
for flag in -function-sections -disable-stack-protector -internalize-at-link -mergeable-traps; do
  swift+=(-Xfrontend "$flag")
done
for flag in -D__wasi__ -msimd128 "${includes[@]}"; do swift+=(-Xcc "$flag"); done

# Whether a product is missing, or older than one of the files that follow.
is_stale() {
  [[ ! -e $1 || -n $(find "${@:2}" "$0" -newer "$1" -print -quit) ]]
}

compile_c() {
  local clang=("$toolchain/clang" --target=wasm32-wasi -nostdlibinc -Oz -DNDEBUG "${includes[@]}" -c) file
  "${clang[@]}" -Wall -Wextra -Werror Bindings/Web/Engine/system.c -o "$folder/system.o"
  is_stale "$folder/cmark.a" "$cmark/version" || return 0
  # cmake would generate these headers.
  cp /usr/include/cmark-gfm{_export,_version,-extensions_export}.h /usr/include/cmark-gfm/config.h "$folder/include"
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

# The modules hold no machine code. All that an engine reaches is generated here.
link_engine() {
  local name=$folder/$1
  is_stale "$name.wasm" "$folder"/*.swiftmodule "$folder/cmark.a" Sources/MDWebEngine Bindings/Web/Engine || return 0
  echo "Linking $1"
  "${swift[@]}" -module-name MDWebEngine "${@:2}" -c Sources/MDWebEngine/*.swift -o "$name.o"
  # With the stack first, an overflow traps and overwrites nothing.
  "$toolchain/wasm-ld" --no-entry --strip-all --stack-first -z stack-size=1048576 --Map="$name.map" \
    --export={malloc,free} --export=engine_{set,new,free,write,end,cancel,draw,due,status,message} \
    "$name.o" "$folder/system.o" "$folder/cmark.a" /usr/lib/wasm32-wasi/libc.a \
    "$toolchain/../lib/swift/embedded/wasm32-unknown-none-wasm/libswiftUnicodeDataTables.a" \
    /usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a -o "$name.linked"
  wasm-opt -Oz --enable-{simd,bulk-memory,sign-ext,nontrapping-float-to-int,mutable-globals,reference-types,multivalue} \
    "$name.linked" -o "$name.wasm"
}

mkdir -p "$folder/include"
Scripts/fetch-cmark.sh "$cmark"
compile_c
compile_modules
link_engine markdown &
markdown=$!
link_engine providers -D PROVIDERS
wait "$markdown"
