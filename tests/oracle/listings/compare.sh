#!/usr/bin/env bash
# Usage: compare.sh STEPS FOLDER RANDOM_COUNT
# Holds the simulator's registers, flags and stack to real execution under gdb, at every step.
set -euo pipefail

steps=$1 folder=$2 random_count=$3
here=$(dirname "$0")
listings=0 total=0 status=0

# build LISTING: a program with a symbol for each line, and memory where the simulator's stack is.
build() {
    {
        awk '/\.note\./ { exit } { print "line_" NR ": " $0 }' "$1"
        printf '%s\n' '.section .guest,"aw",@nobits' '.zero 0x21000' '.section .note.GNU-stack,""'
    } >"$folder/labelled.s"
    gcc -no-pie -Wl,--section-start=.guest=0x7ffd0000 "$folder/labelled.s" -o "$folder/program"
}

# compare LISTING, with the program last built
compare() {
    local count
    if "$steps" "$1" >"$folder/script.gdb" &&
        gdb -nx -batch -x "$folder/script.gdb" "$folder/program" >"$folder/log" 2>&1 &&
        diff <(sed -n 's/^= //p' "$folder/log") <(sed -n 's/^? //p' "$folder/log") >"$1.diff" &&
        count=$(grep -c '^? ' "$folder/log"); then
        listings=$((listings + 1)) total=$((total + count))
    else
        echo "$1: DISAGREES; see $1.diff"
        status=1
    fi
}

# compare_disassembly LISTING OPTION: objdump's view of the functions that the listing defines
compare_disassembly() {
    local copy=${1%.s}-objdump-$2.s name
    sed -n 's/^\([a-z_0-9]*\):.*/\1/p' "$1" | while read -r name; do
        objdump -M "$2" --disassemble="$name" "$folder/program"
    done >"$copy"
    compare "$copy"
}

mkdir -p "$folder"
for source in "$here"/programs/*.c; do
    for compiler in 'gcc -O0' 'gcc -O0 -masm=intel' 'clang -O0 -fno-addrsig' \
        'gcc -O0 -masm=intel -fno-pie -fstack-protector-all -fcf-protection' 'gcc -Og' \
        'clang -O0 -fno-addrsig -masm=intel -fno-pie'; do
        listing=$folder/$(basename "$source" .c)-${compiler//[ =]/}.s
        $compiler -w -S "$source" -o "$listing"
        build "$listing"
        compare "$listing"
    done
done

listing=$folder/foo-gcc-O0.s
build "$listing"
strip --wildcard --strip-symbol='line_*' "$folder/program"
compare_disassembly "$listing" att
compare_disassembly "$listing" intel

for ((seed = 1; seed <= random_count; seed++)); do
    listing=$folder/random-$seed.s
    "$here/generate.sh" "$seed" 400 >"$listing"
    build "$listing"
    compare "$listing"
    strip --wildcard --strip-symbol='line_*' "$folder/program"
    compare_disassembly "$listing" "$( ((seed % 2)) && echo att,suffix || echo att)"
done
echo "listings: $listings agree with gdb, over $total steps"
exit $status
