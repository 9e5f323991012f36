"""The field of icons, as its questions share it."""

from collections.abc import Callable

from graticule import Draw, Posed, SceneKind, Told, listed
from graticule_catalogue.perception.wording import DRAWING, STREWN
from scenes.meaning.notes import Facts
from scenes.perception import icon_hunts
from scenes.perception.icon_field import Field, Level, icons_in, read_field

LISTS: dict[str, Callable[[list[str]], str]] = {
    "corners": lambda kinds: listed(f"the {kind}" for kind in kinds),
    "stops": ", then ".join,
}

field = SceneKind(
    "perception",
    "icon_field",
    reread=read_field,
    things={"**/icon[*]": "icon", "**/field[*]/border": "frame round icons/frames"},
)
plain = field.but(prompts={"scene": STREWN, "pose": DRAWING})


def posing(hunt: Callable[[Draw, Level], icon_hunts.Hunt]) -> Callable[[Draw, Level], Posed]:
    def sample(rng: Draw, level: Level) -> Posed:
        figure, given = hunt(rng, level)
        given |= {key: Told(given[key], LISTS[key](given[key])) for key in given.keys() & LISTS}
        return Posed(figure, given, prompt_keys={"pose": level.pose})

    return sample


def field_in(facts: Facts) -> Field:
    return Field(tuple(icons_in(facts["icons"])))
