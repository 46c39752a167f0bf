# room_down and room_up say how far each sum that the plan bounds (need, budget, rules, hosts,
# machines) may still move. A spare is tried only where its changes fit all of them.
rented=()
missed=()

confirm() {
    local answer note
    printf '%s\n' "$summary"
    if ((prices_from > 0)); then
        printf 'The prices are %d minutes old.\n' $((($(date +%s) - prices_from) / 60))
    else
        echo "The age of the prices is unknown."
    fi
    for note in "${notes[@]}"; do printf 'Note: %s\n' "$note"; done
    command -v vastai >/dev/null || { echo "The vastai program is not installed." >&2; exit 2; }
    printf 'Rent them now? [y/N] '
    read -r answer
    case "${answer,,}" in
    y | yes) echo ;;
    *) printf '\nNothing was rented.\n'; exit 1 ;;
    esac
}

fits() {
    local change
    for change in $1; do
        ((${change#*:} <= room_up[${change%:*}] && -(${change#*:}) <= room_down[${change%:*}])) || return 1
    done
}

book() {
    local change
    for change in $1; do
        room_up[${change%:*}]=$((room_up[${change%:*}] - ${change#*:}))
        room_down[${change%:*}]=$((room_down[${change%:*}] + ${change#*:}))
    done
}

# rent ID BID TITLE gives 0 if rented, 1 if refused, 2 if the reply does not say which, and 3 if
# Vast.ai stays too busy to answer.
# The CLI exits 0 on a refusal, so only its reply tells.
rent() {
    local contract="new_contract[\"']?: *([0-9]+)" granted="success[\"']?: *[Tt]rue"
    local refused="error[\"']?: *[Tt]rue|success[\"']?: *[Ff]alse|[Ff]ailed with error|no_such_ask"
    local unsure="status_code[\"']?: *5[0-9][0-9]|error 5[0-9][0-9]"
    local busy="status_code[\"']?: *429|error 429|too frequent" pause
    local options=(--image "$image" --disk "$disk_gb" --cancel-unavail --raw)
    [[ -z $2 ]] || options+=(--bid_price "$2")
    for pause in 2 5 0; do
        reply=$(vastai create instance "$1" "${options[@]}" 2>&1 </dev/null)
        [[ $reply =~ $busy && ! $reply =~ $contract ]] || break
        sleep "$pause"
    done
    if [[ $reply =~ $granted && $reply =~ $contract ]]; then
        rented+=("offer $1, $3: instance ${BASH_REMATCH[1]}")
        return 0
    fi
    # A reply can hold the instance's own key, so only the start of a refusal is shown.
    if [[ $reply =~ $contract ]]; then
        reply="instance ${BASH_REMATCH[1]} was made but did not start"
        return 2
    fi
    reply=$(printf '%s' "$reply" | tr -d '[:cntrl:]' | cut -c 1-200)
    [[ $reply =~ $busy ]] && return 3
    [[ $reply =~ $refused && ! $reply =~ $unsure ]] && return 1
    return 2
}

# pick ID BID TITLE, then ID BID TITLE CHANGES for each spare.
pick() {
    local wanted="offer $1, $3" outcome
    rent "$1" "$2" "$3"
    outcome=$?
    shift 3
    while ((outcome == 1 && $# > 0)); do
        if fits "$4"; then
            rent "$1" "$2" "$3, a spare for ${wanted%%,*}"
            outcome=$?
            ((outcome % 2 == 1)) || book "$4"
        fi
        shift 4
    done
    ((outcome % 2 == 0)) || missed+=("$wanted: $reply")
    ((outcome != 2)) || missed+=("$wanted: unclear, so check 'vastai show instances': $reply")
}

report() {
    local line
    echo "Rented: ${#rented[@]}"
    for line in "${rented[@]}"; do printf '  %s\n' "$line"; done
    echo "Not rented: ${#missed[@]}"
    for line in "${missed[@]}"; do printf '  %s\n' "$line"; done
    ((${#missed[@]} == 0))
}
