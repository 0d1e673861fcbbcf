"""Validates one table of the settings against a pydantic model."""

import os
import typing
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from stilltrue.config.layers import FLAGS, Layer, Layers
from stilltrue.model.errors import StilltrueError
from stilltrue.model.text import did_you_mean

Model = TypeVar("Model", bound=BaseModel)


def load_section(
    layers: Layers, model: type[Model], *names: str, project_keys: Collection[str] | None = ()
) -> Model:
    """The table `names`, merged over all layers. A project sets only `project_keys`; None means all.

    Fields of type `Path` start from the folder of the file that sets them.
    """
    merged: dict[str, Any] = {}
    origins: dict[str, str] = {}
    for layer in layers.layers:
        for key in layer.table(*names):
            if key not in model.model_fields:
                raise StilltrueError(
                    f"{layer.origin}: unknown key `{'.'.join((*names, key))}`. "
                    f"{did_you_mean(key, model.model_fields)}"
                )
        for key, value in layers.permitted(layer, names, project_keys).items():
            value = _shaped(value, model.model_fields[key].annotation, layer, key)
            both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
            merged[key] = merged[key] | value if both_tables else value
            origins[key] = layer.origin
    return validated(model, merged, names, origins)


def validated(
    model: type[Model], values: Mapping[str, Any], names: tuple[str, ...], origins: Mapping[str, str]
) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        # The value stays out of the message, since it may be a key.
        problem = error.errors()[0]
        place = [str(part) for part in problem["loc"]]
        origin = origins.get(place[0] if place else "", "settings")
        what = f"{origin}: `{'.'.join((*names, *place))}`"
        if origin == FLAGS:
            what = f"--{place[0].replace('_', '-')}"
        raise StilltrueError(f"{what}: {problem['msg']}.") from None


def _shaped(value: Any, annotation: Any, layer: Layer, key: str) -> Any:
    types = _types_in(annotation)
    if isinstance(value, str) and types & {list, tuple}:
        value = [part.strip() for part in value.split(",") if part.strip()]
    if Path not in types:
        return value
    if isinstance(value, list):
        return [_anchored(item, layer, key) for item in value]
    return _anchored(value, layer, key)


def _anchored(value: Any, layer: Layer, key: str) -> Any:
    if not isinstance(value, str):
        return value
    path = layer.folder / os.path.expanduser(value)  # noqa: PTH111
    real, home = path.resolve(), layer.folder.resolve()
    if not layer.trusted and (not real.is_relative_to(home) or real.is_relative_to(home / ".git")):
        raise StilltrueError(
            f"{layer.origin}: `{key}` leaves the project's folder. Name that path with a flag, "
            "or in your own settings."
        )
    return path


def _types_in(annotation: Any) -> set[Any]:
    found = {typing.get_origin(annotation) or annotation}
    for argument in typing.get_args(annotation):
        if isinstance(argument, type) or typing.get_origin(argument):
            found |= _types_in(argument)
    return found
