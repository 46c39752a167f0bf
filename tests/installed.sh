#!/usr/bin/env bash
# Installs the build into a new prefix, moves that, and uses what is there as a user and a programmer would.
set -euo pipefail
build=$1
consumer=$(cd "$(dirname "$0")" && pwd)/consumer
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export HOME=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_CACHE_HOME=$work XDG_RUNTIME_DIR=$work
cd "$work"

cmake --install "$build" --prefix "$work/first" >/dev/null
mv first prefix
exported=$(find prefix -name 'libmuster.so' -exec nm --dynamic --defined-only --demangle {} +)
[[ $exported == *muster::v1::Request::plan* && $(grep -vc ' muster::v1::Request::' <<<"$exported") == 0 ]]
[[ $(prefix/bin/muster-cli plan --sample --preset batch-job) == *"proven cheapest"* ]]
# The window is still open when its time is up.
code=0
QT_QPA_PLATFORM=offscreen timeout 3 prefix/bin/muster --sample || code=$?
((code == 124))

desktop-file-validate prefix/share/applications/*.desktop
# AppStream 1 also asks for a home page, which Muster does not have.
overrides=()
[[ $(appstreamcli --version) == *": 0."* ]] || overrides=(--override url-homepage-missing=info)
appstreamcli validate --no-net "${overrides[@]}" prefix/share/metainfo/*.xml
ls prefix/share/icons/hicolor/scalable/apps/*.svg prefix/share/man/man1/muster{,-cli}.1
completion='source prefix/share/bash-completion/completions/muster-cli; COMP_WORDS=(muster-cli plan --runn); COMP_CWORD=2; _muster; declare -p COMPREPLY'
[[ $(PATH=$work/prefix/bin:$PATH bash -c "$completion") == *--running* ]]

cmake -S "$consumer" -B consumer -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
cmake --build consumer
[[ $(consumer/plan_a_fleet) == "optimal 15: 1 x berlin, 2 x listed; refused: offer 4, price: -1 is negative" ]]
