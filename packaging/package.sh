#!/usr/bin/env bash
# Builds the .deb and the tarball into build/.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/packages.sh

install_missing "${package_packages[@]}"
build all
cd build && cpack
