#!/usr/bin/env bash
# On Debian 12: installs the packages that are missing, makes an optimised build in build/, and then
#   run [ARGUMENTS]   opens the window, on the sample market unless the arguments say otherwise
#   test              runs the tests, with no display
#   check             runs clang-format, clang-tidy and ShellCheck
#   package           makes build/muster_*.deb
#   benchmark         measures Muster beside pandas and HiGHS
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

to_build=(build-essential cmake ninja-build pkg-config qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev
    libgl-dev qcoro-qt6-dev qtkeychain-qt6-dev libcurl4-openssl-dev libglpk-dev libfmt-dev libcsv-dev libsimdjson-dev
    libtomlplusplus-dev libyaml-cpp-dev libxlsxwriter-dev libabsl-dev libfast-float-dev libutf8proc-dev
    libzip-dev ca-certificates fonts-dejavu-core fonts-inter libsecret-1-0)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_missing() {
    local package missing=()
    for package in "${to_build[@]}" "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

build() {
    [[ -f $root/build/CMakeCache.txt ]] || cmake -S "$root" --preset release
    cmake --build "$root/build" --parallel "$(nproc)" --target "$@"
}

case "${1:-}" in
run)
    install_missing
    build muster muster-cli
    shift
    exec "$root/build/bin/muster" "${@:---sample}"
    ;;
test)
    install_missing appstream desktop-file-utils openssl shellcheck unzip
    build all
    ctest --test-dir "$root/build" --output-on-failure --parallel "$(nproc)"
    ;;
check)
    install_missing clang-format-16 clang-tidy-16 mypy shellcheck
    build all
    "$root/.ci/check"
    ;;
package)
    install_missing dpkg-dev file
    build package
    ;;
benchmark)
    install_missing python3-pandas python3-scipy time xvfb xauth
    build muster muster-cli benchmarks
    shift
    /usr/bin/python3 "$root/tests/benchmarks/compare.py" "$root/build" "$@"
    ;;
*)
    sed -n '2,7s/^# //p' "$0" >&2
    exit 2
    ;;
esac
