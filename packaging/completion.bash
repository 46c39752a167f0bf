# shellcheck shell=bash
# Commands, options and their values come from the program's own --help, so they cannot fall behind it.
_muster() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} choices=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --format | --preset | --source)
        local list=${COMP_WORDS[COMP_CWORD - 1]#--}
        choices=$("${program%-cli}-cli" --help | sed -n "s/,\|CLOUD//g; s/^${list^}s: //p")
        ;;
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
