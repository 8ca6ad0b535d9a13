"""The operator's commands."""

from collections.abc import Callable

from agent.room.parts import Parts
from agent.room.voice import Plan
from robot_bridge.messages import Command, Refused
from skills.facilitation import draw_in, offer_topic
from skills.talk import Line


def obey(room: Parts, command: Command, now: float) -> None:
    def say(compose: Callable[[], Line]) -> None:
        room.voice.drop("the operator spoke instead", lambda plan: plan.yields)
        room.voice.add(Plan(compose, now, is_approved=True))

    match command.action:
        case "start":
            room.is_paused, room.agenda.unanswered = False, 0
            room.agenda.start_rounds(now, again=True)
        case "stop":
            room.is_paused = True
            room.voice.cut(now)
            room.voice.drop("stopped by the operator", lambda _: True)
        case "say":
            _require(command.text.strip(), "`say` needs `text`.")
            say(lambda: Line(command.text.strip(), kind="operator", allows_emoji=False))
        case "call":
            _require(command.speaker and command.speaker in room.roster.members, "Nobody in this room has that name.")
            say(lambda: draw_in(room.roster.member(command.speaker).person, None, room.talk))
        case "next_topic":
            say(lambda: offer_topic(room.agenda.next_topic(), room.talk))
        case "require_approval" | "speak_freely":
            room.voice.needs_approval = command.action == "require_approval"
        case "approve" | "reject":
            plans = [plan for plan in room.voice.plans if plan.id == command.id]
            _require(plans, "That line is no longer waiting.")
            plans[0].is_approved = True
            if command.action == "reject":
                room.voice.drop("rejected by the operator", plans.__contains__)
        case "correct_speaker":
            _correct_speaker(room, command, now)


def _require(condition: object, message: str) -> None:
    if not condition:
        raise Refused("invalid_command", message)


def _correct_speaker(room: Parts, command: Command, now: float) -> None:
    _require(
        command.id in room.shown and command.speaker, "`correct_speaker` needs a recent turn's `id` and a `speaker`."
    )
    _require(room.roster.admit(command.speaker, now, room.setup.settings.limits.speakers_per_room), "The room is full.")
    transcript, sounds, senders = room.shown[command.id or ""]
    room.roster.member(transcript.speaker).sounds -= sounds
    room.show_turn(transcript.model_copy(update={"speaker": command.speaker}), sounds, senders)
