"""Joins the parts that the judge trusts most into one line."""

from collections.abc import Iterable, Iterator
from itertools import product, takewhile
from typing import NamedTuple

from models.judge import Rating, bundled_judge
from skills.listener import face_for
from skills.listening.openings import openings
from skills.listening.parts import Evidence, Part
from skills.listening.questions import questions
from skills.talk import Talk
from skills.turns import Line, Turn

# A reply's worth is its chance of being good, less these costs.
_WRONG_COST = 1.7  # Times its chance of being wrong.
_QUESTION_COSTS = (-0.13, 0.0, 0.5)  # By how many lines in a row have asked something. One keeps the talk going.
_VAGUE_QUESTION_COST = 0.25  # もう少し聞かせて hands the work back to the speaker.
_CHARACTER_COST, _FREE_CHARACTERS = 0.004, 45
_REPEAT_COST = 0.5
_SAME_ENTRY_COST = 0.12  # For another wording of what the last line said.
_BEST_OF_A_ROLE = 8
_WEARY_REPLIES = 6
_VAGUE = ("general question", "nod")
_PLAIN = ("reaction", "family", "assessment")
_ECHOES = ("say-back", "echo", "follow-up")


class _Rated(NamedTuple):
    parts: tuple[Part, ...]
    rating: Rating
    cost: float

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    @property
    def worth(self) -> float:
        overlong = _CHARACTER_COST * max(len(self.text) - _FREE_CHARACTERS, 0)
        return self.rating.good - _WRONG_COST * self.rating.wrong - self.cost - overlong

    def then(self, other: "_Rated") -> "_Rated":
        return _Rated(self.parts + other.parts, self.rating.beside(other.rating), self.cost + other.cost)


def _may_ask(turn: Turn, talk: Talk) -> bool:
    """In a group the others are left to ask. After a loss, or a plea for fewer questions, nothing is asked."""
    is_weary = any(exchange.line.key == "too_many_questions" for exchange in talk.history[-_WEARY_REPLIES:])
    return not (turn.in_group or talk.quiet_turns or is_weary)


def best_reply(turn: Turn, talk: Talk) -> Line:
    """An opening, then a question or a reaction where that is worth more."""
    evidence = Evidence(turn, talk)
    may_ask = _may_ask(turn, talk)
    first = _rated((part for part in openings(evidence) if may_ask or not part.text.endswith("？")), talk)
    replies = [*first, *_said_back_and_answered(first)]
    if may_ask:
        statements = [rated for rated in first if not rated.text.endswith("？")]
        safest = min(statements, key=lambda rated: rated.rating.wrong + rated.cost)
        asked = _rated(questions(evidence), talk)[:_BEST_OF_A_ROLE]
        replies += (
            opening.then(question) for opening, question in product([*statements[:_BEST_OF_A_ROLE], safest], asked)
        )
    parts = max(replies, key=lambda reply: reply.worth).parts
    expression = next((part.expression for part in reversed(parts) if part.expression), face_for(turn))
    question = parts[-1].key if parts[-1].expression is None else None
    return Line("".join(part.text for part in parts), turn.speaker, expression, key=parts[0].key, question_key=question)


def best_question(turn: Turn, talk: Talk) -> Part | None:
    """For a skill that has its own opening. None if no question is worth asking."""
    rated = _rated(questions(Evidence(turn, talk)), talk) if _may_ask(turn, talk) else []
    return rated[0].parts[0] if rated and rated[0].worth > 0 else None


def best_statement(turn: Turn, talk: Talk) -> Part | None:
    """For a skill that has more to say. None if no opening is worth saying."""
    rated = _rated((part for part in openings(Evidence(turn, talk)) if not part.text.endswith("？")), talk)
    return rated[0].parts[0] if rated[0].worth > 0 else None


def _said_back_and_answered(rated: list[_Rated]) -> Iterator[_Rated]:
    """毎朝歩いているんですね。続けているのが、すごいですね。"""
    echoes, reactions = ([r for r in rated if r.parts[0].kind in kinds][:3] for kinds in (_ECHOES, _PLAIN))
    return (echo.then(reaction) for echo, reaction in product(echoes, reactions))


def _rated(parts: Iterable[Part], talk: Talk) -> list[_Rated]:
    """The worthiest first."""
    in_a_row = len([*takewhile(lambda exchange: exchange.line.asks, reversed(talk.history))])
    question_cost = _QUESTION_COSTS[min(in_a_row, len(_QUESTION_COSTS) - 1)]
    last = talk.last and talk.last.line.key

    def cost(part: Part) -> float:
        repeats = _REPEAT_COST * (not talk.is_fresh(part.text)) + _SAME_ENTRY_COST * (part.key == last)
        asking = question_cost + _VAGUE_QUESTION_COST * (part.kind in _VAGUE)
        return repeats + asking * part.text.endswith("？")

    rated = [_Rated((part,), bundled_judge().rate(part.features), cost(part)) for part in parts]
    talk.rng.shuffle(rated)
    return sorted(rated, key=lambda one: -one.worth)
