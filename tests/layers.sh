#!/usr/bin/env bash
# Usage: layers.sh BUILD FILE...
# Fails if one of the files includes a header, or its object uses a symbol, from a later row of the
# tables in docs/architecture.md. A file belongs to the row with the longest path that starts its own.
set -euo pipefail

build=$1
shift
objects=()
for file; do
    if [[ $file == *.c && -f $build/${file%.c}.o ]]; then
        objects+=("${file%.c}.o")
    fi
done

# Lines of "user used what".
dependencies() {
    awk -F'"' '/^#include "/ { print FILENAME, $2, "includes " $2 }' "$@"
    (cd "$build" && nm -gA "${objects[@]}") | awk '
        { sub(/o:.*/, "c", $1) }
        $(NF - 1) == "U" { uses[$1 " " $NF]; next }
        { home[$NF] = $1 }
        END {
            for (use in uses) {
                split(use, part)
                if (part[2] in home) print part[1], home[part[2]], "uses " part[2]
            }
        }'
}

dependencies "$@" | awk '
    function row_of(file,    path, best) {
        for (path in rows) if (index(file, path) == 1 && length(path) > length(best)) best = path
        return best == "" ? 0 : rows[best]
    }
    NR == FNR {
        if (/^\| `(reference|sandbox|grader)\//) {
            split($0, cells, "|")
            for (i = split(cells[2], paths, "`") - 1; i > 0; i -= 2) rows[paths[i]] = NR
        }
        next
    }
    !row_of($1) { print $1 ": its folder is not in docs/architecture.md"; failed = 1; next }
    row_of($1) < row_of($2) { print $1 ": " $3, $4 ", which is in a later layer"; failed = 1 }
    END { exit failed }' docs/architecture.md - >&2
