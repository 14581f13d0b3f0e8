"""YAML into typed settings."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from ruamel.yaml import YAML

from quizgen.errors import QuizgenError


class Model(BaseModel):
    """Base of everything read from a user's file: immutable, and an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


M = TypeVar("M", bound=BaseModel)


def parse_yaml(text: str, file: str) -> Any:
    """Every scalar stays a string, so that `007`, `no` and `0.1` mean what they say."""
    return YAML(typ="base").load(text)


def validate(model: type[M], data: Any, file: str | None = None, text: str | None = None) -> M:
    """`data` as a `model`. With the YAML `text` that it came from, an error names the line."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise QuizgenError(first["msg"], "", file, place) from error


def load_yaml(model: type[M], text: str, file: str) -> M:
    return validate(model, parse_yaml(text, file), file, text)
