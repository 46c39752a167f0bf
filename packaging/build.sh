#!/usr/bin/env bash
# Installs what is missing on Debian 12 or 13 (elsewhere it lists that), makes an optimised build in build/, and then
#   run [ARGUMENTS]   opens the window, on the sample market unless the arguments say otherwise
#   test              runs the tests, with no display
#   sanitize          runs the engine and format tests under ASan and UBSan, in build-asan/
#   check             runs clang-format, clang-tidy and ShellCheck
#   package           makes build/muster_*.deb
#   benchmark         measures Muster beside pandas and HiGHS
# With CI set, warnings are errors.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

to_build=(build-essential cmake ninja-build pkg-config qt6-base-dev qt6-charts-dev qt6-svg-dev
    libgl-dev qcoro-qt6-dev qtkeychain-qt6-dev libcurl4-openssl-dev libglpk-dev libfmt-dev libcsv-dev libsimdjson-dev
    libtomlplusplus-dev libyaml-cpp-dev libxlsxwriter-dev libabsl-dev libfast-float-dev libutf8proc-dev
    libzip-dev ca-certificates fonts-dejavu-core fonts-inter libsecret-1-0)

# shellcheck source=/dev/null
system=$([[ ! -r /etc/os-release ]] || (source /etc/os-release && echo "${ID:-}-${VERSION_ID:-}"))
case $system in
debian-12) to_build+=(libqt6opengl6-dev) ;;
debian-13) to_build+=(qt6-svg-plugins) ;;
esac

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_missing() {
    local package missing=()
    for package in "${to_build[@]}" "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if [[ $system != debian-1[23] ]]; then
        echo "This is not Debian 12 or 13, so nothing is installed. Muster needs what Debian calls: ${missing[*]}" >&2
        return 0
    fi
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# PRESET FOLDER TARGET...
build_in() {
    cmake -S "$root" --preset "$1" --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR="${CI:+ON}"
    cmake --build "$root/$2" --parallel "$cores" --target "${@:3}"
}

build() {
    build_in release build "$@"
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
    ctest --test-dir "$root/build" --output-on-failure --parallel "$cores"
    ;;
sanitize)
    install_missing openssl shellcheck unzip
    build_in asan build-asan engine_tests formats_tests
    ctest --test-dir "$root/build-asan" --output-on-failure --parallel "$cores" --label-regex 'engine|formats'
    ;;
check)
    install_missing clang-format-16 clang-tidy-16 jq mypy shellcheck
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
    sed -n '2,9s/^# //p' "$0" >&2
    exit 2
    ;;
esac
