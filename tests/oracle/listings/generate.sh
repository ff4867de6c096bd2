#!/usr/bin/env bash
# Usage: generate.sh SEED COUNT
# Prints a listing of COUNT random groups of instructions, in every operand size.
set -euo pipefail
RANDOM=$1

names=("al bl cl dl sil dil r8b r13b" "ax bx cx dx si di r8w r13w"
    "eax ebx ecx edx esi edi r8d r13d" "rax rbx rcx rdx rsi rdi r8 r13")
words=(BYTE WORD DWORD QWORD)
conditions=(o no b ae e ne be a s ns p np l ge le g)
edges=(0 1 -1 127 128 255 32768 0x7fffffff 0x80000000 0x7fffffffffffffff 0x8000000000000000)

# Each of these leaves its choice in $it, since a subshell would not advance $RANDOM.
pick() { shift $((RANDOM % $#)) && it=$1; }
register() { read -ra row <<<"${names[$1]}" && pick "${row[@]}"; }
memory() { it="${words[$1]} PTR [rbp-$((8 + RANDOM % 56))]"; }
place() { if ((RANDOM % 3)); then register "$1"; else memory "$1"; fi; }
number() { it=$((RANDOM % 256 - 128)) && if (($1 >= 2 && RANDOM % 2)); then it=$((it * RANDOM * 500)); fi; }
value() { pick "${edges[@]}" && if ((RANDOM % 2)); then it=$((RANDOM << 49 ^ RANDOM << 33 ^ RANDOM << 17 ^ RANDOM)); fi; }

division() {
    local dividends=(ah dx edx rdx) divisors=(bl bx ebx rbx) spreads=(cbw cwd cdq cqo)
    echo "or bl, 2; and bl, -2" | tr ';' '\n'
    if ((RANDOM % 2)); then
        printf '%s\n' "${spreads[size]}" "idiv ${divisors[size]}"
    else
        printf '%s\n' "mov ${dividends[size]}, 1" "div ${divisors[size]}"
    fi
}

group() {
    local size=$((RANDOM % 4)) wide=$((1 + RANDOM % 3)) one other narrow
    place $size && one=$it && register $size && other=$it
    pick "${conditions[@]}" && local condition=$it
    pick add adc sub sbb and or xor cmp test mov && local binary=$it
    register $wide && local target=$it
    case $((RANDOM % 16)) in
    0 | 1) register 3 && one=$it && value && echo "movabs $one, $it" ;;
    2 | 3) printf '%s\n' "cmp rbx, rsi" "$binary $one, $other" ;;
    4) number $size && printf '%s\n' "add rdi, r8" "$binary $one, $it" ;;
    5) pick inc dec neg not mul imul && echo "$it $one" ;;
    6 | 7) pick shl shr sar rol ror && binary=$it && pick cl 1 $((RANDOM % 70)) && echo "$binary $one, $it" ;;
    8) place $wide && one=$it && pick "$one" "$one, $((RANDOM - 16000))" && echo "imul $target, $it" ;;
    9) narrow=$((RANDOM % wide)) && place $narrow && one=$it && pick movzx movsx &&
        if ((narrow == 2)); then echo "movsxd $target, $one"; else echo "$it $target, $one"; fi ;;
    10) place 0 && printf '%s\n' "cmp $one, $other" "set$condition $it" ;;
    11) place $wide && printf '%s\n' "sub $one, $other" "cmov$condition $target, $it" "j$condition .L$1" "xchg $one, $other" ".L$1:" ;;
    12) pick 1 2 4 8 && echo "lea $target, [rdi+rcx*$it-$RANDOM]" ;;
    13) pick cbw cwde cdqe cwd cdq cqo "add ah, bl" "mov ch, dh" "movsx esi, bh" && echo "$it" ;;
    14) place 3 && pick "$it" "$it" rsp -5 && echo "push $it" && place 3 && echo "pop $it" ;;
    *) division ;;
    esac
}

printf '%s\n' ".intel_syntax noprefix" ".globl main" "main:" "push rbp" "mov rbp, rsp"
for name in ${names[3]}; do
    value && printf '%s\n' "movabs $name, $it" "push $name"
done
for ((i = 0; i < $2; i++)); do
    group $i
done
printf '%s\n' leave ret
