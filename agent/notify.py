"""Sends open alerts to the Apprise URLs of `alerts.notify`, from threads of its own."""

import hashlib
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from math import inf
from pathlib import Path
from threading import Event, Thread

from filelock import FileLock, Timeout

from agent.alerts import Alerts
from agent.settings import AlertSettings
from models.errors import KikiteError
from robot_bridge.messages import Alert

log = logging.getLogger(__name__)

_KINDS = {
    "emergency": "緊急",
    "self_harm": "自傷のおそれ",
    "abuse": "虐待のおそれ",
    "violence": "他害のおそれ",
    "scam": "詐欺のおそれ",
}
_ALERTS_A_MESSAGE = 10
_POLL_SECONDS, _FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.1, 1.0, 30.0
_LAST_TRY_SECONDS = 4.0  # How long the end of a run waits for messages that have not gone yet.


class Recipient:
    """One URL. It holds a password or a token, so messages name it by its place in the list."""

    def __init__(self, number: int, url: str) -> None:
        from apprise import Apprise  # Only those who use it wait for its import.

        self.name = f"Entry {number} of `alerts.notify`"
        self.digest = hashlib.sha256(url.encode()).hexdigest()[:16]
        self._apprise = Apprise()
        if not self._apprise.add([url]):
            raise KikiteError(f"{self.name} is not a URL that Apprise can use. See docs/care.md.")

    def send(self, title: str, body: str) -> bool:
        return bool(self._apprise.notify(body, title, notify_type="warning", body_format="text"))


def recipients(settings: AlertSettings) -> list[Recipient]:
    return [Recipient(number, url) for number, url in enumerate(settings.notify, 1)]


@contextmanager
def notifying(alerts: Alerts, settings: AlertSettings, path: Path | None) -> Iterator[None]:
    """Starts a thread for each URL, so that one that hangs delays no other."""
    stopped = Event()
    threads = [
        Thread(target=_keep_sending, args=(to, alerts, settings, path, stopped), daemon=True)
        for to in recipients(settings)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopped.set()
        for thread in threads:
            thread.join(_LAST_TRY_SECONDS / len(threads))


def _keep_sending(to: Recipient, alerts: Alerts, settings: AlertSettings, path: Path | None, stopped: Event) -> None:
    """A server sends its own alerts once. Of the servers that share a file, the one with the lock repeats them all."""
    lock = FileLock(path.with_name(f"notify-{to.digest}.lock"), timeout=0, mode=0o600) if path else None
    sent_at = {alert.id: -inf for alert in alerts.open}  # Those of an earlier run may never have been sent.
    wait, is_last_try = _POLL_SECONDS, False
    while not is_last_try:
        is_last_try = stopped.wait(wait)
        now, open_alerts, own = time.monotonic(), alerts.open, alerts.raised_here
        new = [alert for alert in open_alerts if alert.id in own and alert.id not in sent_at]
        sent_at = {alert.id: sent_at.get(alert.id, now) for alert in open_alerts if alert not in new}
        old = [alert for alert in open_alerts if now - sent_at.get(alert.id, now) >= settings.repeat_seconds]
        due = (new + [alert for alert in old if _holds(lock) or not alerts.is_shared(alert)])[:_ALERTS_A_MESSAGE]
        if not due or to.send("Kikite: 確認してください / please check", _describe(due, settings.include_words)):
            sent_at |= {alert.id: now for alert in due}
            wait = _POLL_SECONDS
        else:
            wait = min(max(2 * wait, _FIRST_RETRY_SECONDS), _LONGEST_RETRY_SECONDS)
            log.error("%s did not take an alert. Trying again in %g s.", to.name, wait)
    if lock:
        lock.release()


def _holds(lock: FileLock | None) -> bool:
    """Tries to take the lock. Also true where none can be made: a message twice is better than none."""
    try:
        if lock and not lock.is_locked:
            lock.acquire()
    except OSError as error:
        return not isinstance(error, Timeout)
    return True


def _describe(alerts: Sequence[Alert], include_words: bool) -> str:
    return "\n".join(
        f"{_KINDS.get(alert.care, '')} ({alert.care}) · {alert.room} · "
        f"{datetime.fromtimestamp(alert.time).astimezone():%Y-%m-%d %H:%M:%S %Z}"
        + (f"\n{alert.speaker or ''}「{alert.text}」" if include_words else "")
        for alert in alerts
    )
