# shellcheck shell=bash
# Completion for bash, and for zsh after `bashcompinit`. Commands and options are read from irkit's own help.
_irkit() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --options 2>/dev/null)
    else
        return # The shell completes file names.
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _irkit irkit
