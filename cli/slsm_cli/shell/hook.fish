set -g __slsm @SLSM@

function __slsm_start --on-event fish_preexec
    set -g __slsm_folder $PWD
    set -q SLSM_SCREEN; and printf '@MARK@'
    __slsm_list
end

function __slsm_prompt --on-event fish_postexec
    set -l code $status
    test "$PWD" = "$__slsm_folder"; or set -g __slsm_fix
    if string match -qr '^( |$)' -- $argv[1]; or contains $code 130 141 147 148 149 150
        return # a private command, Ctrl-C, `| head` or Ctrl-Z
    else if test $code != 0; or begin
            test -n "$__slsm_awaited"; and string match -qr -- $__slsm_awaited $argv[1]
        end
        __slsm_ask $code $argv[1]
    else
        read -l clock idle </proc/uptime # fish has no clock of its own
        set -ga __slsm_passes at=$clock in=$__slsm_folder ran=$argv[1]
        if set -q __slsm_passes[(math 3 x @PASSES@ + 1)]
            set -e __slsm_passes[1..3]
            set -g __slsm_awaited
            set -g __slsm_state
        end
    end
end

# The names of a Python environment's packages hold their versions.
function __slsm_list
    set -l roots $VIRTUAL_ENV $CONDA_PREFIX $PWD/.venv
    if not contains -- $roots[1] $__slsm_listed; and test -d $roots[1]/lib
        read -l clock idle </proc/uptime
        set -l names $roots[1]/lib/python*/site-packages/*.dist-info
        set -ga __slsm_listed $roots[1]
        set -ga __slsm_listings listing=(string join \n $clock $names | string collect)
    end
end

function __slsm_ask -a code line
    set -l own
    set -l reply
    test $code = 127; and set own (functions -an) (builtin -n)
    if test -x $__slsm
        set reply (printf '%s\0' status=$code typed=$line command=$line folder=$__slsm_folder "key=$__slsm_key" \
            "own=$own" "state=$__slsm_state" clock=uptime $__slsm_listings $__slsm_passes |
            $__slsm hook prompt 3>&2 2>/dev/null); or set reply
    end
    set -g __slsm_awaited $reply[1]
    set -g __slsm_state $reply[2]
    set -g __slsm_fix $reply[3]
    set -g __slsm_passes
    set -g __slsm_listings
end

function __slsm_type_fix
    string length -q -- (commandline); or commandline -r -- "$__slsm_fix"
end

if not bind --user \em &>/dev/null
    bind \em __slsm_type_fix
    bind -M insert \em __slsm_type_fix
    set -g __slsm_key Alt-M
end
