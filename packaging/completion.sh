# shellcheck shell=bash
# Bash completion for both programs. It asks them, so it keeps up with their options and names.

_heuriscope_words() {
    local program=$1 word=$2 before=$3 command=()
    [[ $program == *-cli ]] && command=("${COMP_WORDS[1]}")
    names() { "${program%-cli}-cli" list "$1" --json | grep -oE "\"name\":\"[[:alnum:]_.-]+\",\"$2" | cut -d'"' -f4; }
    if [[ $word == -* ]]; then
        ((COMP_CWORD > 1)) || command=()
        "$program" "${command[@]}" --help | grep -oE -- '--[a-z-]+'
    elif [[ $program == *-cli ]] && ((COMP_CWORD == 1)); then
        echo solve resume evaluate study rank fetch list serve
    else
        case $before in
        --objective) echo tsp tsp-path mlp-tour mlp-path ;;
        --rounding) echo file nearest floor ceil none ;;
        --algorithm) names algorithms summary ;;
        --devices) echo auto cpu ;;
        list) echo algorithms instances collection functions devices studies ;;
        fetch) echo tsplib atsp salehipour waterloo ;;
        study) names studies title ;;
        solve | evaluate | "$program") names instances cities && names collection file ;;
        esac
    fi
}

_heuriscope() {
    mapfile -t COMPREPLY < <(compgen -W "$(_heuriscope_words "$@" 2>/dev/null)" -- "$2")
    compopt -o filenames 2>/dev/null || true
    [[ $2 == -* || $3 == --[oard]* || $3 == list || $3 == fetch || ($1 == *-cli && $COMP_CWORD == 1) ]] ||
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
}

complete -o default -F _heuriscope heuriscope heuriscope-cli
