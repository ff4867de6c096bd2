# What the benchmarks share. They set $work to a scratch folder.
# shellcheck shell=bash disable=SC2154

# Prints the least time of each command in milliseconds, on one line.
best_times() {
    hyperfine -N --warmup 1 --runs "${runs:-10}" --style none --export-csv "$work/times.csv" "$@" 2>/dev/null
    awk -F, 'NR > 1 { printf "%.1f ", $(NF - 1) * 1000 } END { print "" }' "$work/times.csv"
}

peak_megabytes() {
    command time -f %M -o "$work/memory" "$@" >/dev/null
    awk '{ printf "%.1f", $1 / 1024 }' "$work/memory"
}

ratio() {
    awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}
