"""What the robot says, one skill a file. A skill of your own needs only the names exported here."""

from skills.talk import Skill, Talk
from skills.turns import Line, Person, Turn

__all__ = ["Line", "Person", "Skill", "Talk", "Turn"]
