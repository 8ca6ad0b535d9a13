"""Prometheus metrics. Labels come only from the program's own words: never a room, a speaker or a text."""

from collections.abc import Sequence

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.process_collector import ProcessCollector
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from agent.room import events
from agent.room.interface import Effect, Job, Understand
from robot_bridge.access import Access
from robot_bridge.adapter import Adapter
from robot_bridge.messages import Refused

_SECONDS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 30)


class Metrics:
    """An observer of every room. Its registry is its own, so that one process can hold several servers."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._received = Counter("kikite_messages", "Messages that reached a room.", ["type"], registry=registry)
        self._refused = Counter("kikite_refusals", "Messages that a room refused.", ["code"], registry=registry)
        self._turns = Counter("kikite_turns", "Turns that people finished.", registry=registry)
        self._replies = Counter("kikite_replies", "Lines that the robot said.", registry=registry)
        self._silences = Counter("kikite_silences", "Turns that got no reply.", ["why"], registry=registry)
        self._alerts = Counter("kikite_alerts", "Turns that raised an alert.", registry=registry)
        self._failures = Counter("kikite_model_failures", "Turns on which the models raised.", registry=registry)
        self._understanding = Histogram(
            "kikite_understanding_seconds", "The models' time, queue included.", buckets=_SECONDS, registry=registry
        )
        self._replying = Histogram(
            "kikite_reply_seconds", "From the end of a turn to its reply.", buckets=_SECONDS, registry=registry
        )
        self._waiting: dict[tuple[str, str], str] = {}  # By room and turn, until the room records that job's end.
        waiting = Gauge("kikite_rooms_waiting", "Rooms that wait for the models.", registry=registry)
        waiting.set_function(lambda: len(set(self._waiting.values())))

    def observe(self, room: str, effects: Sequence[Effect]) -> None:
        for effect in effects:
            match effect:
                case Job(task=Understand(), target=turn):
                    self._waiting[room, turn] = room
                case events.Work(job="understand", target=turn, seconds=seconds, failed=failed):
                    self._waiting.pop((room, turn), None)
                    self._understanding.observe(seconds or 0)
                    self._failures.inc(failed)
                case events.Joined():
                    self._received.labels("hello").inc()
                case events.Utterance() | events.Speaking() | events.Spoken() | events.Command():
                    self._received.labels(effect.type).inc()
                case events.Turn():
                    self._turns.inc()
                case events.Alert():
                    self._alerts.inc()
                case events.Reply(seconds=seconds):
                    self._replies.inc()
                    if seconds is not None:
                        self._replying.observe(seconds)
                case events.Silence(turn=str(), why=why):
                    self._silences.labels(why).inc()
                case events.Refusal(code=code):
                    self._refused.labels(code).inc()

    def forget(self, room: str) -> None:
        """Does nothing: no state is kept for a room whose turns all have their outcome."""


class MetricsPage(Adapter):
    """`/metrics`, under the same rules of access as the rooms."""

    def __init__(self, metrics: Metrics, access: Access) -> None:
        self._metrics = metrics
        self._access = access

    def routes(self) -> Sequence[BaseRoute]:
        return [Route("/metrics", self._serve)]

    async def _serve(self, request: Request) -> Response:
        try:
            self._access.check_origin(request)
        except Refused as refused:
            return PlainTextResponse(str(refused), 403)
        if not self._access.admits(request):
            why = "The metrics need the server's token: send `Authorization: Bearer TOKEN`."
            return PlainTextResponse(why, 401, {"WWW-Authenticate": "Bearer"})
        return Response(generate_latest(self._metrics.registry), media_type=CONTENT_TYPE_LATEST)
