confirm() {
    local answer
    printf '%s [y/N] ' "$1"
    read -r answer || true
    [[ $answer =~ ^[yY]([eE][sS])?$ ]] || { printf '\nNothing was changed.\n'; exit 1; }
}

wanted() { [[ -z $names || " $names " == *" $1 "* ]] && found=1; }

set -eo pipefail
cd "$(dirname "$0")"
command -v "$program" >/dev/null || { echo "The $program program is not installed." >&2; exit 2; }
if [[ $1 == stop ]]; then
    names=${*:2} failed=0 found=0
    confirm "Destroy ${names:-the whole fleet}, with its data?"
    stop || true
    ((found)) || { echo "This plan has no group of that name." >&2; exit 2; }
    exit "$failed"
fi
(($# == 0)) || { echo "Usage: $0 [stop [NAME...]]" >&2; exit 2; }
printf '%s\n' "${plan[@]}"
confirm "Launch it?"
trap 'echo "Billing goes on after the planned hours, until you run: $0 stop"' EXIT
launch </dev/null
