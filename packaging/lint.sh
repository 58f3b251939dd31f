#!/usr/bin/env bash
# Checks format and lint of all code, or of the folders given. Any warning fails.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/packages.sh
install_missing "${build_packages[@]}" "${lint_packages[@]}"
tools=$(python_environment packaging/lint-requirements.txt)/bin

files() {
    git ls-files -z --cached --others --exclude-standard -- "${folders[@]}" | grep -zE "$1" || true
}
folders=("${@:-.}")

files '\.(cpp|h)$' | xargs -0 -r clang-format-19 --dry-run --Werror
files '(\.sh|^\.ci/run)$' | xargs -0 -r shellcheck --external-sources --source-path=SCRIPTDIR/..
files '\.py$' | xargs -0 -r "$tools/ruff" format --check --quiet
files '\.py$' | xargs -0 -r "$tools/ruff" check --quiet
files '^packaging/.*\.py$' | xargs -0 -r "$tools/mypy" --strict

cmake --preset release --log-level=WARNING >/dev/null
cmake --build --preset release --target autogen >/dev/null
"$tools/python" packaging/tidy.py "$cache_dir/tidy" "$@"
