# From bash 5.1, each element of PROMPT_COMMAND is given the command's own $? and PIPESTATUS.
if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)) && [[ -z ${__slsm-} ]]; then

__slsm=@SLSM@ __slsm_count= __slsm_entry= __slsm_folder= __slsm_key= __slsm_awaited= __slsm_state= __slsm_fix=
declare -ga __slsm_passes=() __slsm_listings=()
declare -gA __slsm_listed=()

__slsm_prompt() {
    local status=$? count='\#' folder=$__slsm_folder listed=1 line=
    count=${count@P}
    [[ ${HISTCMD-} == "$__slsm_entry" ]] && listed=  # a repeat, or a command that is kept out of the history
    [[ $PWD == "$folder" ]] || __slsm_fix=
    if [[ -z $__slsm_count || $count == "$__slsm_count" ]]; then
        :  # no command ran
    elif ((status == 0)) && [[ -z $__slsm_awaited ]]; then
        # To read a command's text takes a process, so its number stands for it. Under erasedups, numbers shift.
        [[ -z $listed || ${HISTCONTROL-} == *erasedups* ]] || __slsm_passed "$folder" "$((HISTCMD - 1))" ''
    elif ((status != 130 && status != 141 && (status < 147 || status > 150))); then  # not Ctrl-C, `| head` or Ctrl-Z
        line=$(HISTTIMEFORMAT= builtin history 1)
        line=${line#*[0-9][ *] }
        if [[ -z $line || $line == ' '* ]]; then
            :
        elif ((status)) || [[ $line == *@($__slsm_awaited)* ]]; then
            __slsm_ask
        elif [[ $listed ]]; then
            __slsm_passed "$folder" '' "$line"
        fi
    fi
    __slsm_list
    __slsm_count=$count __slsm_entry=${HISTCMD-} __slsm_folder=$PWD
    return "$status"
}

__slsm_passed() {
    __slsm_passes+=("${EPOCHREALTIME/,/.}" "$@")
    if ((${#__slsm_passes[@]} > 4 * @PASSES@)); then
        __slsm_passes=("${__slsm_passes[@]: -2*@PASSES@}") __slsm_awaited= __slsm_state=
    fi
}

# The names of a Python environment's packages hold their versions.
__slsm_list() {
    local root=${VIRTUAL_ENV:-${CONDA_PREFIX:-$PWD/.venv}} IFS=$'\n'
    [[ -z ${__slsm_listed[$root]-} && -d $root/lib ]] && ! shopt -q failglob || return 0
    local -a names=("$root"/lib/python*/site-packages/*.dist-info)
    __slsm_listed[$root]=1
    __slsm_listings+=("listing=${EPOCHREALTIME/,/.}"$'\n'"${names[*]}")
}

__slsm_ask() {
    local reply
    reply=$({ __slsm_tell | "$__slsm" hook prompt; } 3>&2 2>/dev/null) || reply=
    reply+=$'\n\n\n' __slsm_passes=() __slsm_listings=()
    __slsm_awaited=${reply%%$'\n'*} reply=${reply#*$'\n'}
    __slsm_state=${reply%%$'\n'*} reply=${reply#*$'\n'}
    __slsm_fix=${reply%%$'\n'*}
}

__slsm_tell() {
    local at
    printf '%s\0' "status=$status" "typed=$line" "folder=$folder" "unlisted=$((!listed))" "key=$__slsm_key" \
        "state=$__slsm_state" "${__slsm_listings[@]}"
    __slsm_expanded command "$line"
    ((status == 127)) && printf own= && compgen -A function -A builtin -A keyword && printf '\0'
    for ((at = 0; at < ${#__slsm_passes[@]}; at += 4)); do
        printf '%s\0' "at=${__slsm_passes[at]}" "in=${__slsm_passes[at + 1]}"
        if [[ ${__slsm_passes[at + 2]} ]]; then
            printf entry=
            builtin fc -ln "${__slsm_passes[at + 2]}" "${__slsm_passes[at + 2]}"
            printf '\0'
        else
            __slsm_expanded ran "${__slsm_passes[at + 3]}"
        fi
    done
}

__slsm_expanded() {
    local first=${2%%[[:space:]]*}
    printf '%s=%s%s\0' "$1" "${BASH_ALIASES[${first:- }]:-$first}" "${2#"$first"}"
}

__slsm_type_fix() {
    [[ $READLINE_LINE ]] || READLINE_LINE=$__slsm_fix READLINE_POINT=${#__slsm_fix}
}

if [[ -o emacs || -o vi ]] && [[ $(bind -p; bind -s; bind -X) != *'"\em"'* ]]; then
    bind -m emacs -x '"\em": __slsm_type_fix'
    bind -m vi-insert -x '"\em": __slsm_type_fix'
    __slsm_key=Alt-M
fi
[[ ${SLSM_SCREEN-} ]] && PS0+='@MARK@'
if [[ ${bash_preexec_imported-}${__bp_imported-} ]]; then
    precmd_functions+=(__slsm_prompt)
else
    # Other tools assign to the first element, and kitty replaces the whole array if that one is empty.
    __slsm_keep_status() { return; }
    PROMPT_COMMAND[0]=${PROMPT_COMMAND[0]:-__slsm_keep_status}
    PROMPT_COMMAND+=(__slsm_prompt)
fi

fi
