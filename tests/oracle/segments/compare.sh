#!/usr/bin/env bash
# Usage: compare.sh REGIONS FOLDER
# Declares an object of every storage, qualifier, type and initialiser below, and holds the
# simulator's region and size for each to the section that gcc gives it.
set -euo pipefail

regions=$1 folder=$2
# @ stands for the qualifier and the name, and % for a number of this declaration's own.
declarations=(
    'int @' 'int @ = 0' 'int @ = 5' 'int @ = 3 - 3' 'char @ = 256' '_Bool @ = 0.5' 'long @ = -1'
    'double @ = 0.0' 'double @ = -0.0' 'float @ = 1.5' 'long double @ = 0' 'enum colour @ = RED'
    'int @[100]' 'int @[100] = {0}' 'int @[100] = {1}' 'int @[] = {[9] = 0}' 'int @[2][3] = {{0}, {0, 7}}'
    'char @[] = ""' 'char @[8] = ""' 'char @[] = "array%"' 'char @[3] = "\0\0"'
    'int *@' 'int *@ = 0' 'int *@ = &target' 'const char *@ = "literal%"' 'char *@[] = {0, "literal%"}'
    'int (*@)(void) = main' 'int (*@)(void) = 0'
    'struct pair @' 'struct pair @ = {0}' 'struct pair @ = {.b = 1}' 'struct pair @ = {0, 0, &target}'
    'union either @ = {0}' 'union either @ = {.l = 1}' 'struct bits @ = {0, 8}' 'struct bits @ = {0, 1}'
)

count=0
# declare_all STORAGE
declare_all() {
    local qualifier declaration
    for qualifier in '' const volatile 'const volatile'; do
        for declaration in "${declarations[@]}"; do
            count=$((count + 1))
            declaration=${declaration/\%/$count}
            echo "$1 ${declaration/@/$qualifier v$count};"
        done
    done
}

mkdir -p "$folder"
{
    echo 'struct pair { char a; long b; int *p; }; union either { char c; long l; };'
    echo 'struct bits { unsigned a : 3, b : 3; }; enum colour { RED }; int target; int main(void);'
    declare_all ''
    declare_all static
    echo 'int main(void) {'
    declare_all static
    echo '}'
} >"$folder/program.c"

gcc -O0 -w -fno-pie -fno-common -c "$folder/program.c" -o "$folder/program.o"
{
    nm --format=sysv --radix=d "$folder/program.o" | tr -d ' ' |
        awk -F'|' '$4 == "OBJECT" { sub(/\..*/, "", $1); print $1, substr($7, 2), $5 + 0 }'
    readelf --string-dump=.rodata "$folder/program.o" | grep -o 'literal[0-9]*' |
        awk '{ print "\"" $0 "\" rodata", length($0) + 1 }'
} | sort >"$folder/gcc.txt"
"$regions" "$folder/program.c" | sort >"$folder/ours.txt"
diff "$folder/gcc.txt" "$folder/ours.txt"
echo "segments: $(wc -l <"$folder/gcc.txt") objects agree with gcc"
