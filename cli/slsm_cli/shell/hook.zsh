if [[ -z ${__slsm-} ]] && zmodload zsh/datetime zsh/parameter; then

typeset -g __slsm=@SLSM@ __slsm_typed= __slsm_command= __slsm_folder= __slsm_awaited= __slsm_state= __slsm_fix=
typeset -ga __slsm_passes __slsm_listings
typeset -gA __slsm_listed

__slsm_start() {
    __slsm_typed=$1 __slsm_command=$3 __slsm_folder=$PWD
    [[ -z ${SLSM_SCREEN-} ]] || printf '@MARK@'
}

__slsm_prompt() {
    local code=$?
    emulate -L zsh
    [[ $PWD == $__slsm_folder ]] || __slsm_fix=
    if [[ -z $__slsm_typed || $__slsm_typed == ' '* ]] || ((code == 130 || code == 141 || (code > 146 && code < 151))); then
        :  # no command, a private one, Ctrl-C, `| head` or Ctrl-Z
    elif ((code)) || [[ -n $__slsm_awaited && $__slsm_command == *(${~__slsm_awaited})* ]]; then
        __slsm_ask
    else
        __slsm_passes+=("at=$EPOCHREALTIME" "in=$__slsm_folder" "ran=$__slsm_command")
        if (($#__slsm_passes > 3 * @PASSES@)); then
            __slsm_passes=("${(@)__slsm_passes[-3*@PASSES@/2,-1]}") __slsm_awaited= __slsm_state=
        fi
    fi
    __slsm_typed=

    # The names of a Python environment's packages hold their versions.
    local root=${VIRTUAL_ENV:-${CONDA_PREFIX:-$PWD/.venv}}
    if [[ -z $__slsm_listed[$root] && -d $root/lib ]]; then
        local -a names=($EPOCHREALTIME $root/lib/python*/site-packages/*.dist-info(NoN))
        __slsm_listed[$root]=1
        __slsm_listings+=("listing=${(F)names}")
    fi
}

__slsm_ask() {
    local own key
    local -a reply
    ((code == 127)) && own="${(k)functions} ${(k)builtins} ${(k)reswords}"
    reply=("${(@f)$({
        [[ $(bindkey '\em') == *__slsm_type_fix ]] && key=Alt-M
        printf '%s\0' "status=$code" "typed=$__slsm_typed" "command=$__slsm_command" "folder=$__slsm_folder" \
            "key=$key" "own=$own" "state=$__slsm_state" $__slsm_listings $__slsm_passes |
            $__slsm hook prompt
    } 3>&2 2>/dev/null)}") || reply=()
    __slsm_awaited=$reply[1] __slsm_state=$reply[2] __slsm_fix=$reply[3] __slsm_passes=() __slsm_listings=()
}

# On a line that has text, the key does what it did before.
__slsm_type_fix() {
    if [[ -z $BUFFER && -n $__slsm_fix ]]; then
        LBUFFER=$__slsm_fix
    else
        zle "$__slsm_widget"
    fi
}

typeset -g __slsm_widget=${"$(bindkey '\em')"##* }
zle -N __slsm_type_fix
bindkey -M emacs '\em' __slsm_type_fix
bindkey -M viins '\em' __slsm_type_fix
preexec_functions+=(__slsm_start)
precmd_functions+=(__slsm_prompt)

fi
