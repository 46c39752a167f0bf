# shellcheck shell=bash
# Commands, options and their values come from the program itself, so they cannot fall behind it.
_muster() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=
    local cli=${program%-cli}-cli help=(--help)
    [[ $program != "$cli" || ${COMP_WORDS[1]} == -* ]] || help+=("${COMP_WORDS[1]}")
    case $option in
    --format | --preset | --source | --launcher)
        option=${option#--}
        choices=$("$cli" "${help[@]}" | sed -n "s/,\|CLOUD//g; s/^${option^}s: //p")
        ;;
    --set)
        choices=$("$cli" keys | sed -n 's/^\([a-z]*\.[a-z_]*\) .*/\1=/p')
        compopt -o nospace 2>/dev/null
        ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("$program" "${help[@]}" | grep -oE -- '^  --[a-z-]+')
        elif ((COMP_CWORD == 1)); then
            choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _muster muster muster-cli
