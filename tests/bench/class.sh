#!/usr/bin/env bash
# Times `grade` on foo, with each student's own variant, the sandbox on and feedback written.
set -euo pipefail
stackgrade=$1
work=$2
exercise=$(dirname "$0")/../../exercises/foo
program_count=40
rm -rf "$work"
mkdir -p "$work"/{1000,10000,programs,compiled}
# shellcheck source=tests/bench/measure.sh
. "$(dirname "$0")/measure.sh"

grade() {
    echo "$stackgrade grade $exercise $work/$1 --variants each -o $work/results"
}

# The least time of three, each into an empty folder, in milliseconds.
time_afresh() {
    runs=3 best_times --prepare "rm -rf $work/results" "$1"
}

require_graded() {
    if [ "$(grep -c ",$2" "$work/results/grades.csv")" -ne "$1" ]; then
        echo "bench: not all of $1 students are $2" >&2
        exit 1
    fi
}

# The sheets answer one variant, so they are right for some students and get diagnoses for others.
sheet=$("$stackgrade" key "$exercise" --student sample | grep -v '^student:')
for size in 1000 10000; do
    for ((number = 0; number < size; number++)); do
        echo "$sheet" >"$work/$size/sample-$number.txt"
    done
done
sed 's/[$]{n}/3/' "$exercise/foo.c" >"$work/foo.c"
read -r gcc < <(best_times "sh -c 'gcc -w -fpermissive -O0 $work/foo.c -o $work/foo && $work/foo; true'")
read -r small < <(time_afresh "$(grade 1000)")
read -r large < <(time_afresh "$(grade 10000)")
require_graded 10000 graded
echo "10,000 sheets on $(nproc) cores: $large ms; each costs" \
    "1/$(ratio "$(ratio "$gcc" 0.0001)" "$large") of compiling and running foo with gcc ($gcc ms)"
echo "10,000 sheets take $(ratio "$large" "$small") times as long as 1,000"
read -ra command <<<"$(grade 10000)"
echo "10,000 sheets: $(peak_megabytes "${command[@]}") MB in the largest process"

for ((number = 0; number < program_count; number++)); do
    printf '#include <stdio.h>\nint main(void) { int n; scanf("%%d", &n); printf("depth: %%d\\n# %d\\n", n + 1); }\n' \
        "$number" >"$work/programs/sample-$number.c"
done
read -r ours < <(time_afresh "$(grade programs)")
require_graded "$program_count" graded
read -r bare < <(time_afresh \
    "sh -c 'ls $work/programs | xargs -P $(nproc) -I{} gcc -w -fpermissive -O0 -static $work/programs/{} -o $work/compiled/{}.out -lm'")
echo "$program_count programs: $ours ms, $(ratio "$ours" "$bare") of the bare static compiles"
rm -rf "$work"
