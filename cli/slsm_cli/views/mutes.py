"""What is muted, as `mute` and `status` show it."""

from collections.abc import Mapping

from slsm_memory.times import duration, iso, moment


def mutes_json(muted: Mapping[str, float]) -> list[dict[str, object]]:
    return [{"service": service or None, "until": iso(until)} for service, until in muted.items()]


def mute_lines(muted: Mapping[str, float], now: float) -> list[str]:
    return [
        f"{f'Alerts on {service}' if service else 'All alerts'} are muted for {duration(until - now)}, "
        f"until {moment(until)}. `slsm mute off` ends that."
        for service, until in muted.items()
    ]
