"""A program that sends one message through Apprise, so that the daemon neither loads that nor waits for it."""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import apprise
import structlog

from slsm_daemon.service.own_log import log_to_stderr


def unusable(urls: Sequence[str]) -> list[str]:
    """The names of those that Apprise cannot make sense of."""
    return [_name(number, url) for number, url in enumerate(urls, 1) if not apprise.Apprise().add(url)]


def send(urls: Sequence[str], title: str, body: str) -> None:
    """All at once, so that a receiver that hangs holds up no other."""
    with ThreadPoolExecutor(len(urls)) as threads:
        for number, url in enumerate(urls, 1):
            threads.submit(_send_one, _name(number, url), url, title, body)


def _send_one(name: str, url: str, title: str, body: str) -> None:
    receiver = apprise.Apprise(url, asset=apprise.AppriseAsset(app_id="slsm", app_desc="slsm", image_url_mask=""))
    if not receiver.notify(body, title, apprise.NotifyType.FAILURE, apprise.NotifyFormat.TEXT):
        structlog.get_logger().warning(
            "alert_failed", reason=f"{name} {'did not take it' if receiver else 'is not valid'}"
        )


def _name(number: int, url: str) -> str:
    """Without the rest of the URL, which often holds a token."""
    return f"URL {number} ({url.partition('://')[0]}://)"


if __name__ == "__main__":
    log_to_stderr()
    send(**json.load(sys.stdin))
