#!/usr/bin/env bash
# Times `grade`, with the sandbox on and feedback written, on foo, whose few variants are shared, and
# on two exercises that give nearly every student their own: foo with a wide parameter, and foo-family.
set -euo pipefail
stackgrade=$1
work=$2
exercise=$(dirname "$0")/../../exercises/foo
program_count=40
own_count=2000
rm -rf "$work"
mkdir -p "$work"/{1000,10000,right,own,family,programs,compiled}
# shellcheck source=tests/bench/measure.sh
. "$(dirname "$0")/measure.sh"

grade() {
    echo "$stackgrade grade ${2-$exercise} $work/$1 --variants each -o $work/results"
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

# deal EXERCISE COUNT FOLDER: every second sheet misses a call, so it gets a diagnosis and a picture.
# In the folder `right` none does.
deal() {
    local number handout sheet
    local -A keys
    { echo id && seq -f sample-%g "$2"; } >"$work/roster.csv"
    rm -rf "$work/handouts"
    "$stackgrade" show "$1" --roster "$work/roster.csv" -o "$work/handouts" >/dev/null
    for ((number = 1; number <= $2; number++)); do
        read -rd '' handout <"$work/handouts/sample-$number.txt" || true
        [[ $handout =~ handout:\ ([0-9A-Z]+) ]]
        handout=${BASH_REMATCH[1]}
        : "${keys[$handout]:=$("$stackgrade" key "$1" --student "sample-$number")}"
        sheet=${keys[$handout]#*$'\n'}
        if ((number % 2 == 0)) && [[ $3 != right && $sheet =~ (.*)\ \ main\ \>[^$'\n']*.(.*) ]]; then
            sheet=${BASH_REMATCH[1]}${BASH_REMATCH[2]}
        fi
        printf 'student: sample-%s\n%s\n' "$number" "$sheet" >"$work/$3/sample-$number.txt"
    done
}

deal "$exercise" 1000 1000
deal "$exercise" 10000 10000
cp -r "$exercise" "$work/wide"
sed -i 's/^params:/&\n  x: {range: [1, 1000000]}/' "$work/wide/exercise.yaml"
sed -i "s/x=0/x=\${x}/" "$work/wide/foo.c"
deal "$work/wide" "$own_count" right
deal "$work/wide" "$own_count" own
deal "$exercise-family" "$own_count" family
sed 's/[$]{n}/3/' "$exercise/foo.c" >"$work/foo.c"
read -r gcc < <(best_times "sh -c 'gcc -w -fpermissive -O0 $work/foo.c -o $work/foo && $work/foo; true'")
read -r small < <(time_afresh "$(grade 1000)")
read -r large < <(time_afresh "$(grade 10000)")
require_graded 10000 graded
echo "10,000 sheets on $(nproc) cores: $large ms; each costs" \
    "1/$(ratio "$(ratio "$gcc" 0.0001)" "$large") of compiling and running foo with gcc ($gcc ms);" \
    "goal: at most 1/100"
echo "10,000 sheets take $(ratio "$large" "$small") times as long as 1,000; goal: at most 12"
read -ra command <<<"$(grade 10000)"
echo "10,000 sheets: $(peak_megabytes "${command[@]}") MB in the largest process; goal: under 200"

# report_own FOLDER EXERCISE SHEETS
report_own() {
    local took
    read -r took < <(time_afresh "$(grade "$1" "$2")")
    require_graded "$own_count" graded
    echo "$own_count $3 of $(basename "$2"), with their own variants: $took ms; each costs" \
        "1/$(ratio "$gcc" "$(awk "BEGIN { print $took / $own_count }")") of the same; goal: at most 1/60"
}
report_own right "$work/wide" "right sheets"
report_own own "$work/wide" sheets
report_own family "$exercise-family" sheets

for ((number = 0; number < program_count; number++)); do
    printf '#include <stdio.h>\nint main(void) { int n; scanf("%%d", &n); printf("depth: %%d\\n# %d\\n", n + 1); }\n' \
        "$number" >"$work/programs/sample-$number.c"
done
read -r ours < <(time_afresh "$(grade programs)")
require_graded "$program_count" graded
read -r bare < <(time_afresh \
    "sh -c 'ls $work/programs | xargs -P $(nproc) -I{} gcc -w -fpermissive -O0 -static $work/programs/{} -o $work/compiled/{}.out -lm'")
echo "$program_count programs: $ours ms, $(ratio "$ours" "$bare") of the bare static compiles; goal: at most 1.3"
rm -rf "$work"
