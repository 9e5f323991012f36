"""Refuses a mixture that could only fail later, before anything is written or trained on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from graticule.authoring import registry
from graticule.data.dealing import Dealer
from graticule.data.recipe import Recipe, Source
from graticule.data.surveying import Cell
from graticule.grading import score
from graticule.instance.item import Item
from graticule.instance.request import Request, digest
from scenegraph.limits import check_pixel_size

_SEEDS = 8  # a fault at every one of so many is not that of one instance


def check(recipe: Recipe, splits: Iterable[str]) -> None:
    for number, split in enumerate(splits):
        dealer = Dealer(recipe, split)
        for source in _in_doubt(recipe) if recipe.hold_out or not number else ():
            _check_source(recipe, source, split)
        dealer.check()


def _in_doubt(recipe: Recipe) -> Iterator[Source]:
    """Our own tasks work as they come, so the first stands for all that share its settings."""
    settings = set()
    for source in recipe.sources:
        template, choices = source.template, dict(source.choices)
        as_it_comes = choices.keys() <= {"level", "look"} and not recipe.hold_out
        usual_size = template.scale <= 1 and template.panels == 1
        if as_it_comes and usual_size and registry.find(template.task).is_ours:
            if (shared := digest(source.as_json() | {"task": None, "weight": None})) in settings:
                continue
            settings.add(shared)
        yield source


def _check_source(recipe: Recipe, source: Source, split: str) -> None:
    """Each combination of pins must make a problem, and each look a picture."""
    chosen = dict(source.choices)
    by_pins: dict[object, list[Request]] = {}
    for template in recipe.every_template(source, split):
        cell = Cell.of(template)  # with no level chosen, pins need suit only one
        by_pins.setdefault(cell if "level" in chosen else cell.pins, []).append(template)
    usable = [_first_that_works(templates, _sample) for templates in by_pins.values()]
    for look, _ in chosen["look"]:
        pictures = source.template.backgrounds if look == "photo" else None
        _first_that_works([replace(usable[0], look=look, backgrounds=pictures)], _draw)


def _first_that_works(templates: list[Request], trial: Callable[[Request, int], None]) -> Request:
    errors = []
    for seed in range(_SEEDS):
        for template in templates:
            try:
                trial(template, seed)
            except (ImportError, MemoryError):
                raise
            except Exception as error:
                errors.append(error)
            else:
                return template
    first = templates[0]
    if not isinstance(errors[0], ValueError):
        raise errors[0]
    pins = " and ".join(f"{name}={value}" for name, value in first.params.items())
    pinned = f" with {pins}" if pins else ""
    raise ValueError(f"{first.task} cannot be drawn{pinned}: {errors[0]}")


def _sample(template: Request, seed: int) -> None:
    Cell.of(template).sample(seed)


def _draw(template: Request, seed: int) -> None:
    layout = "roomy" if template.layout == "auto" else template.layout  # which tries one style
    item = Item(replace(template, seed=seed, style_seed=seed, allow_illegible=True, layout=layout))
    check_pixel_size(item.scene.pixel_size())
    score("", item.record())
