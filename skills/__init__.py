"""What the robot says, one skill a file. A skill of your own needs only the names exported here."""

from skills.talk import Line, Person, Skill, Talk, Turn

__all__ = ["Line", "Person", "Skill", "Talk", "Turn"]
