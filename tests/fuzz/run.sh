#!/usr/bin/env bash
# Runs each fuzz target under libFuzzer with the address and undefined-behaviour sanitizers.
# Usage: run.sh [SECONDS for each, default 30]. Inputs and crashes are kept in build-fuzz/.
set -euo pipefail
cd "$(dirname "$0")/../.."
source packaging/packages.sh
install_missing "${build_packages[@]}" clang-19 libclang-rt-19-dev

out=build-fuzz
mkdir -p $out/{Lexer,Splitter,JavaSource,ClassFile}.corpus
cp resources/demo/connector/app/setup.sql $out/Lexer.corpus
cp resources/demo/connector/app/setup.sql $out/Splitter.corpus
cp resources/demo/connector/src/main/java/com/example/shop/*.java $out/JavaSource.corpus
# The class A with the method m(int[], B).
printf '\xca\xfe\xba\xbe\0\0\0\x37\0\x05\x01\0\x01A\x07\0\x01\x01\0\x01m\x01\0\x08([ILB;)V\0\x21\0\x02\0\x02\0\0\0\0\0\x01\0\x01\0\x03\0\x04\0\0\0\0' \
    >$out/ClassFile.corpus/A.class

read -ra qt <<<"$(pkgconf --cflags Qt6Core)"
compile=(clang++-19 -std=c++20 -g1 -O1 -fPIC "-fsanitize=fuzzer,address,undefined" -fno-sanitize-recover=all -I. "${qt[@]}")
printf '#include "%s"\n' core/base/Result.cpp core/sql/*.cpp core/java/{Lexer,Source,ClassFile}.cpp >$out/readers.cpp
"${compile[@]}" -c $out/readers.cpp -o $out/readers.o

for source in tests/fuzz/*.cpp; do
    name=$(basename "$source" .cpp)
    "${compile[@]}" "$source" $out/readers.o -lQt6Core -o "$out/$name"
    echo "== $name"
    "$out/$name" "$out/$name.corpus" -max_total_time="${1:-30}" -timeout=10 -max_len=4096 -verbosity=0 \
        -print_funcs=0 -print_final_stats=1 -artifact_prefix="$out/$name-"
done
