"""The commands that keep a set of real photographs."""

from pathlib import Path

import click

from graticule.cli.arguments import json_flag, print_json

_MARKS = {"point": ".", "comma": ","}

set_argument = click.argument("folder", metavar="SET", type=click.Path(path_type=Path))
decimal_option = click.option(
    "--decimal",
    type=click.Choice(list(_MARKS)),
    help="The decimal mark, where 1,200 could be either.",
)
overwrite_flag = click.option("--overwrite", is_flag=True, help="Replace photos of the same name.")


@click.group()
def photos() -> None:
    """Keep a set of real photographs of instruments, with their readings."""


@photos.command()
@set_argument
@click.argument("image", metavar="PHOTO")
@click.option("--type", "instrument_type", required=True, help="Such as pressure_gauge or clock.")
@click.option("--reading", required=True, help="A number, or HH:MM for a clock.")
@click.option("--unit", help="Needed except for a clock.")
@click.option("--scale-max", help="The scale's highest value. Needed except for a clock.")
@click.option("--scale-min", help="Its lowest value.")
@click.option("--division", help="The step between ticks at the reading, for strict scoring.")
@click.option("--source", required=True, help="Who took the photo, or where it is from.")
@click.option("--licence", "--license", "licence", required=True)
@click.option("--verification", help="How the reading was checked.")
@click.option("--name", help="The photo's id.  [default: the file's name]")
@decimal_option
@overwrite_flag
def add(folder: Path, decimal: str | None, overwrite: bool, **cells: str | None) -> None:
    """File a copy of PHOTO, without its location or other metadata, in SET."""
    from graticule.photos import filing, labels

    given = {name: cell for name, cell in cells.items() if cell}
    mark = _MARKS.get(decimal or "") or (
        None if any("," in given.get(n, "") for n in labels.NUMBERS) else "."
    )
    label = labels.label(given.get("image", ""), given, Path(), mark)
    new = filing.file_photos(folder, [label], overwrite=overwrite)
    click.echo(
        f"Filed {label.name} in {folder}." if new else f"{label.name} is in {folder} already."
    )


@photos.command("import")
@set_argument
@click.argument("file", metavar="CSV", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--photos",
    "pictures",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the photos are.  [default: beside the CSV]",
)
@click.option("--source", default="", help="For rows that give none.")
@click.option("--licence", "--license", "licence", default="", help="For rows that give none.")
@decimal_option
@overwrite_flag
def import_labels(
    folder: Path,
    file: Path,
    pictures: Path | None,
    decimal: str | None,
    overwrite: bool,
    **defaults: str,
) -> None:
    """File every photo that a CSV labels, or none if any row is wrong.

    The columns are image, instrument_type, reading, unit, scale_max, source and licence, and
    optionally scale_min, division, name and verification.
    """
    from graticule.photos import filing, labels

    batch = labels.from_csv(file, defaults, pictures, _MARKS.get(decimal or ""))
    new = filing.file_photos(folder, batch, overwrite=overwrite)
    click.echo(f"Filed {new:,} in {folder}; {len(batch) - new:,} were there already.")


@photos.command()
@set_argument
@json_flag
def check(folder: Path, as_json: bool) -> int:
    """List every problem in SET by file and field. Exit 1 if there is any."""
    from graticule.photos import layout

    if not (layout.data_folder(folder) / layout.MANIFEST).exists():
        raise ValueError(f"{folder} is not a photo set: it has no data/{layout.MANIFEST}")
    survey = layout.Survey(folder, decode=True)
    if as_json:
        print_json({"photos": len(survey.photos), "problems": [f._asdict() for f in survey.faults]})
    else:
        total = f"Usable photos: {len(survey.photos):,}. Problems: {len(survey.faults):,}."
        click.echo("\n".join([*map(str, survey.faults), total]))
    return 1 if survey.faults else 0
