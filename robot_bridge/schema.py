"""The protocol as JSON Schema: `python -m robot_bridge.schema`."""

import json
from typing import Any

from pydantic import TypeAdapter

from robot_bridge.messages import Incoming, Outgoing


def protocol_schema() -> dict[str, Any]:
    schema = TypeAdapter(Incoming | Outgoing).json_schema()
    for definition in schema["$defs"].values():
        if "type" in definition["properties"]:  # It has a default in Python, but not on the wire.
            definition["required"] = ["type", *definition.get("required", [])]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Kikite wire protocol 1", **schema}


if __name__ == "__main__":
    print(json.dumps(protocol_schema(), indent=1))
