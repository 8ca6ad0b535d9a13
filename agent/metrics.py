"""Prometheus metrics. Labels come only from the program's own words: never a room, a speaker or a text."""

from collections.abc import Sequence

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.process_collector import ProcessCollector
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from agent.room.events import Decided, Effect, Event, Received, Send, TurnEnded, Understand, Understood
from models.labels import DANGER
from robot_bridge.access import Access
from robot_bridge.adapter import Adapter
from robot_bridge.messages import Error, Refused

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
        # By room and turn. A room answers each `Understand` and decides each turn, so neither grows.
        self._asked_at: dict[tuple[str, str], float] = {}
        self._ended_at: dict[tuple[str, str], float] = {}
        waiting = Gauge("kikite_rooms_waiting", "Rooms that wait for the models.", registry=registry)
        waiting.set_function(self._asked_at.__len__)

    def observe(self, room: str, now: float, event: Event, effects: Sequence[Effect]) -> None:
        match event:
            case Received(message=message):
                self._received.labels(message.type).inc()
            case Understood(turn, analysis):
                self._understanding.observe(now - self._asked_at.pop((room, turn), now))
                self._failures.inc(analysis is None)
        for effect in effects:
            self._count(room, now, effect)

    def forget(self, room: str) -> None:
        """Nothing is kept of a room whose turns are all decided."""

    def _count(self, room: str, now: float, effect: Effect) -> None:
        match effect:
            case Understand(turn):
                self._asked_at[room, turn] = now
            case TurnEnded(turn=turn, analysis=analysis, ended_at=ended_at):
                self._ended_at[room, turn] = ended_at
                self._turns.inc()
                self._alerts.inc(analysis.care in DANGER)
            case Decided(turn=decided, reply=reply, why=why):
                since = self._ended_at.pop((room, decided or ""), None)
                self._replies.inc(reply is not None)
                if reply and since is not None:
                    self._replying.observe(now - since)
                elif decided and not reply:
                    self._silences.labels(why).inc()
            case Send(Error(code=code)):
                self._refused.labels(code).inc()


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
