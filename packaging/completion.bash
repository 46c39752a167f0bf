# shellcheck shell=bash
# Commands and options come from the program's own --help, so they cannot fall behind it.
_muster() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} choices=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --format) choices="table json csv xlsx html vast skypilot dstack ec2-fleet karpenter" ;;
    --preset) choices=$("$program" --help | sed -n 's/,\| or//g; s/^  --preset NAME//p') ;;
    --source) choices="vast runpod shadeform skypilot:" ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("$program" --help | grep -oE -- '^  --[a-z-]+')
        elif ((COMP_CWORD == 1)); then
            choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _muster muster muster-cli
