"""A program that sends one message through Apprise, so that the daemon neither loads that nor waits for it.

If it fails, it prints why, in words of its own: Apprise's may quote the URL, and with it a token or a secret topic.
"""

import json
import logging
import re
import sys
from collections.abc import Sequence
from socket import gethostname
from urllib.parse import urlencode

import apprise
from apprise.conversion import convert_between

from slsm_daemon.service.messages import Json, body_of, shortened, title_of, url_name

_TEXT = apprise.NotifyFormat.TEXT
# Apprise hands these plain text as it is, and they render it as Markdown.
_RENDER_MARKDOWN = ("Discord", "Guilded", "Mattermost", "Revolt", "Zulip")
# These keep an incident open until it is resolved, under the key that this parameter of the URL gives.
_INCIDENT_KEYS = {"pagerduty": "dedup", "pagertree": "dedup", "splunk": "entity_id", "victorops": "entity_id"}
_STATUS = re.compile(r"\berror=(\d{3})\b")


def unusable(urls: Sequence[str]) -> list[str]:
    """The names of those that Apprise cannot make sense of."""
    return [url_name(number, url) for number, url in enumerate(urls, 1) if not apprise.Apprise().add(url)]


def send(url: str, alerts: Sequence[Json], count: int) -> str | None:
    """Returns why it failed, if it did."""
    if not (key := _INCIDENT_KEYS.get(url.partition("://")[0].lower())):
        return _notify(url, alerts, count)
    # Each outage is an incident, or its end would page somebody again, or resolve another that still fires.
    address, _, own = url.partition("?")
    for alert in alerts:
        ours = urlencode({"action": "map", key: f"slsm-{gethostname()}-{alert['episode'] or alert['since']}"})
        if fault := _notify(f"{address}?{ours}&{own}".rstrip("&"), [alert], 1):
            return fault
    return None


def _notify(url: str, alerts: Sequence[Json], count: int) -> str | None:
    receivers = apprise.Apprise(asset=apprise.AppriseAsset(app_id="slsm", app_desc="slsm", image_url_mask=""))
    if not receivers.add(url):
        return "is not valid"
    title, body = fitted(receivers[0], alerts, count)
    is_over = all(alert["reason"] == "recovered" for alert in alerts)
    result = receivers.notify(body, title, apprise.NotifyType.SUCCESS if is_over else apprise.NotifyType.FAILURE, _TEXT)
    if result:
        return None
    said = " ".join(entry.message for entry in result.logs())
    if status := _STATUS.search(said):
        return f"answered {status[1]}"
    return "could not be reached" if "connection" in said.lower() else "did not take it"


def fitted(receiver: apprise.NotifyBase, alerts: Sequence[Json], count: int) -> tuple[str, str]:
    """A title and a body. Lengths are of bytes after escaping, which no receiver's way of counting exceeds."""
    form = receiver.resolve_format(_TEXT)

    def size(text: str) -> int:
        escaped: str = convert_between(_TEXT, form, text)  # type: ignore[no-untyped-call]
        return len(escaped.encode(errors="replace"))

    # The body begins with the same words, so one that has no room for titles loses nothing.
    title = title_of(alerts, count) if receiver.title_maxlen > 0 else ""
    title = shortened(title, lambda text: size(text) <= receiver.title_maxlen)
    room = receiver.body_maxlen - receiver.overflow_buffer
    if receiver.overflow_amalgamate_title:
        room -= size(title) + receiver.overflow_max_display_count_width
    is_split = receiver.overflow_mode == apprise.OverflowMode.SPLIT
    markdown = form == _TEXT and str(receiver.service_name) in _RENDER_MARKDOWN
    return title, body_of(alerts, count, lambda text: is_split or size(text) <= room, markdown=markdown)


if __name__ == "__main__":
    logging.getLogger("apprise").addHandler(logging.NullHandler())
    if fault := send(**json.load(sys.stdin)):
        print(fault)
        sys.exit(1)
