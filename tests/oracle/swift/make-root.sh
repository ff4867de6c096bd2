#!/usr/bin/env bash
# Usage: make-root.sh FOLDER [MIRROR]
# Installs Debian 13 with Swift 6.0 in FOLDER, for `make oracle-swift SWIFT_ROOT=FOLDER`.
# Needs root and debootstrap.
set -euo pipefail

root=${1:?usage: make-root.sh FOLDER [MIRROR]}

# A mount namespace of its own keeps the installers' mounts off the host.
unshare --mount debootstrap --variant=minbase trixie "$root" "${@:2}"
unshare --mount --pid --fork --root="$root" --mount-proc env DEBIAN_FRONTEND=noninteractive \
    sh -ec 'apt-get update
            apt-get install -y --no-install-recommends swiftlang swiftlang-dev libc6-dev
            apt-get clean'
