#!/usr/bin/env bash
# Usage: in-root.sh ROOT COMMAND...
# Runs a command in a root that make-root.sh made, where it sees the current folder as its own.
set -euo pipefail

if [ ! -e "$1/usr/bin/swiftc" ]; then
    echo "$1 has no Swift. Make it with: tests/oracle/swift/make-root.sh $1" >&2
    exit 2
fi
# shellcheck disable=SC2016 # the inner shell expands these
exec unshare --mount sh -ec '
    mount -t proc proc "$0/proc"
    mount --bind . "$0/mnt"
    exec chroot "$0" env -i --chdir=/mnt PATH=/usr/bin HOME=/root "$@"' "$@"
