"""What the robot could ask next."""

from collections.abc import Iterator
from itertools import islice

from models.japanese.focus import ends_in_past
from models.judge import Features
from models.labels import EIGHT, Relation
from skills.lines_file import placeholders
from skills.listening.parts import Evidence, Part, focus_of, surety
from skills.turns import Turn

_QUESTIONS, _CARRIED_QUESTIONS, _SITUATIONS = 6, 3, 2
_LEAST_FIT = 0.1
_REPLIES_BEFORE_ASKING_AGAIN = 12


def questions(evidence: Evidence) -> list[Part]:
    """About this turn; about the story that it only answers a question on; the subject's next; a general one."""
    turn, conversation = evidence.turn, evidence.talk.conversation
    asked = {said.line.question_key for said in islice(conversation.said(), _REPLIES_BEFORE_ASKING_AGAIN)}
    parts = [*_about(turn, evidence, asked, _QUESTIONS, {})]
    story = next((told for told in evidence.earlier if told.reading.relation in (Relation.NEW, Relation.MORE)), None)
    if story and turn.question:
        parts += _about(story, evidence, asked, _CARRIED_QUESTIONS, {"carried": 1})
    return [*parts, *_of_situation(evidence, asked), *_next_in_subject(evidence), *_general(evidence, asked)]


def _of_situation(evidence: Evidence, asked: set[str | None]) -> Iterator[Part]:
    """Those of the turn's likeliest situations, and of the one that the episode opened with."""
    turn, talk = evidence.turn, evidence.talk
    opening = islice(evidence.earlier[-1].reading.situations, 1) if evidence.earlier else ()
    for name in dict.fromkeys([*islice(turn.reading.situations, _SITUATIONS), *opening]):
        reaction, probability = talk.lines.reactions.get(name), turn.reading.situations.get(name, 0)
        own = {"probability": probability, "surety": surety(probability), f"situation {name}": 1}
        own |= {"as before": evidence.before(name), "family": evidence.family_share(name)}
        for number, question in enumerate(reaction.questions if reaction else ()):
            if (key := f"{name}:{number}") not in asked:
                for text in talk.filled(talk.lines.variants(question), turn.speaker):
                    yield evidence.part("situation's question", key, text, own | {f"question {key}": 1})


def _general(evidence: Evidence, asked: set[str | None]) -> Iterator[Part]:
    turn, talk = evidence.turn, evidence.talk
    keys: dict[str, Features] = {f"ask_{turn.emotion}" if turn.emotion in EIGHT else "tell_more": {}}
    if focus := turn.reading.focus:
        keys["ask_about"] = {"focus": focus.probability, f"focus is {next(iter(focus.types))}": 1}
    if is_bare := turn.reading.questions.get("what_happened"):
        keys["what_happened"] = {"probability": is_bare, "surety": surety(is_bare)}
    for key in sorted(keys.keys() - asked):
        for text in talk.wordings(key, turn.speaker, word=focus_of(turn, talk)):
            yield evidence.part("general question", key, text, keys[key] | {f"entry {key}": 1})


def _about(story: Turn, evidence: Evidence, asked: set[str | None], count: int, own: Features) -> Iterator[Part]:
    talk, focus = evidence.talk, story.reading.focus
    likely = [
        (key, p) for key, p in story.reading.questions.items() if key in talk.lines.questions and key not in asked
    ]
    for rank, (key, probability) in enumerate(likely[:count]):
        question = talk.lines.questions[key]
        features = {
            **own,
            "probability": probability,
            "surety": surety(probability),
            "surety now": surety(evidence.turn.reading.questions.get(key, 0)),
            "surety before": surety(max((told.reading.questions.get(key, 0) for told in evidence.earlier), default=0)),
            "rank": rank / count,
            "told": evidence.told(question.asks),
            f"question {key}": 1,
            f"question {key} past": ends_in_past(story.words),
            f"question {key} later": bool(evidence.earlier),
            f"question {key} troubled": evidence.mood["troubled"],
        }
        fit = sum(focus.types[kind] for kind in question.about) if focus else 0
        for number, template in enumerate(talk.lines.variants(question)):
            if names_it := "x" in placeholders(template):
                wording = {"focus": focus.probability if focus else 0, "focus fits": fit}
                wording["focus is sure and fits"] = wording["focus"] * fit
                if wording["focus is sure and fits"] < _LEAST_FIT:
                    continue
            else:
                wording = {"leaves its subject out": bool(question.about), "unnamed focus fits": fit}
            wording[f"question {key} {number}"] = 1
            for text in talk.filled([template], story.speaker, x=focus_of(story, talk)):
                yield evidence.part("named question" if names_it else "question", key, text, features | wording)


def _next_in_subject(evidence: Evidence) -> Iterator[Part]:
    """The chain goes on after an answer, or after one question of the listener's own in between."""
    turn, talk = evidence.turn, evidence.talk
    for age, exchange in enumerate(reversed(talk.history[-3:])):
        subject, _, number = (exchange.line.question_key or "").rpartition(".")
        if subject:
            key = f"{subject}.{int(number) + 1}"
            if question := talk.lines.questions.get(key):
                own: Features = {"lines since": age, f"answers {turn.reading.relation}": 1}
                for text in talk.filled(talk.lines.variants(question), turn.speaker):
                    yield evidence.part("next in subject", key, text, own)
            return
