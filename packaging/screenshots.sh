#!/usr/bin/env bash
# Takes the manual's screenshots from the real window, as the main job's test drives it through the demo.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/packages.sh

build test-e2e
taken=$(mktemp -d)
trap 'rm -rf "$taken"' EXIT
SNOWDESK_SCREENSHOTS=$taken build/test-bin/test-e2e MainJobTest
mkdir -p docs/images
for picture in connector-light warehouses-light changes-light channels-dark; do
    cp "$taken/$picture.png" "docs/images/${picture%-*}.png"
done
