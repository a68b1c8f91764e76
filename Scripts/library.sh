#!/bin/bash
# Usage: library.sh STATIC_BUILD FOLDER
# Links the C library into FOLDER from the objects of the static command, so that no module is compiled twice.
# It holds the whole Swift runtime, since Embedded Swift does not initialise its globals safely across threads.
set -euo pipefail
build=$1 folder=$2
library=$folder/libstreammarkdown.so.0
toolchain=$(dirname "$(readlink -f "$(command -v swiftc)")")
runtime=$toolchain/../lib/swift_static/linux
inputs=("$build/mdstream" Bindings/C Sources/MDLibrary "$0")
[[ ! -e $library || -n $(find "${inputs[@]}" -newer "$library" -print -quit) ]] || exit 0
mkdir -p "$folder"

swiftc -swift-version 6 -O -wmo -parse-as-library -warnings-as-errors -module-name MDLibrary -I "$build/Modules" \
  -package-name "$(Scripts/package-name.sh "$build/../../release.yaml")" -I Sources/CCmark \
  -c Sources/MDLibrary/*.swift -o "$folder/library.o"

mapfile -t objects < <(grep -Ev '/(mdstream|MDCheck)\.build/' "$build/mdstream.product/Objects.LinkFileList" | xargs -n 1)
# The objects are bitcode, which is linked as for the command. The Makefile gives the reasons.
# nodelete: each thread that has parsed runs the library's code when it ends, also after a dlclose.
"$toolchain/clang++" -shared -fuse-ld=lld -s -static-libstdc++ -static-libgcc -o "$library" \
  -Wl,--gc-sections,--as-needed,-z,defs,-z,nodelete,-z,nostart-stop-gc,-soname,libstreammarkdown.so.0 \
  -Wl,--version-script=Bindings/C/exports.map,--no-dependent-libraries,--lto-O1 \
  "$runtime/$(uname -m)/swiftrt.o" "$folder/library.o" "${objects[@]/#/-Wl,}" -L "$runtime" -Wl,-Bstatic \
  -lcmark-gfm-extensions -lcmark-gfm -lswift{Observation,_Concurrency,_StringProcessing,_RegexParser,Glibc,Core} \
  -ldispatch -lBlocksRuntime -Wl,-Bdynamic -lm
