"""The facts that the source states and the checker reads. A fact's subject is `METHOD /path`."""

import re

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
OPERATION = "openapi-operation"
STATUS = "openapi-status"
PARAMETER = "openapi-parameter"
PROPERTIES = {key: f"openapi-{key}" for key in ("default", "maximum", "minimum", "required")}
ATTRIBUTES = (OPERATION, STATUS, PARAMETER, *PROPERTIES.values())


def fits(template: str, path: str) -> bool:
    """Whether `/pets/{id}` stands for a path as a text writes it: `/pets/7`, `/pets/:petId`."""
    pattern = "[^/]+".join(map(re.escape, re.split(r"\{[^}]*\}", template.rstrip("/"))))
    return re.fullmatch(pattern, path.rstrip("/")) is not None
