# Sourced by the other scripts: the Debian 12 packages they need, and how to install them.
# shellcheck shell=bash disable=SC2034

build_packages=(
    g++ cmake ninja-build pkgconf ccache mold
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqt6sql6-odbc libqt6sql6-sqlite unixodbc-dev
    nlohmann-json3-dev libtomlplusplus-dev libyaml-cpp-dev libkainjow-mustache-dev libcsv-dev libdtl-dev libzip-dev
    libgit2-dev libsimdjson-dev libjemalloc-dev libexpected-dev libcli11-dev libcpp-jwt-dev libssl-dev libcpp-httplib-dev zlib1g-dev libbrotli-dev
    qtkeychain-qt6-dev libsqliteodbc openssl librapidcheck-dev dbus-daemon git bootstrap-icons fonts-inter fonts-jetbrains-mono
)
python_packages=(python3 python3-venv)
outside_packages=(iproute2 maven default-jdk-headless openssl)
package_packages=(dpkg-dev file)
lint_packages=(git clang-format-19 clang-tidy-19 shellcheck)

cache_dir=${XDG_CACHE_HOME:-$HOME/.cache}/snowdesk-build

install_missing() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so these are assumed to be installed: $*" >&2
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Prints the folder of a Python environment that holds what a requirements file pins.
python_environment() {
    local folder
    folder=$cache_dir/python-$(sha256sum <"$1" | cut -c1-12)
    if [[ ! -e $folder/complete ]]; then
        install_missing "${python_packages[@]}"
        /usr/bin/python3 -m venv --clear "$folder" >&2 && "$folder/bin/pip" install -q -r "$1" >&2 || return
        touch "$folder/complete"
    fi
    echo "$folder"
}

# Builds the given targets, or all of them, into build/, or with preset=NAME into build-NAME/.
build() {
    install_missing "${build_packages[@]}"
    (
        cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
        [[ -e build${preset:+-$preset}/build.ninja ]] || cmake --preset "${preset:-release}" --log-level=WARNING
        cmake --build --preset "${preset:-release}" --parallel "$(nproc)" ${1:+--target} "$@"
    ) >&2
}
