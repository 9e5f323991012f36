"""What charts are about. Names are dealt at random, so nothing known of the world is a hint."""

from typing import NamedTuple

from scenes.meaning.draw import Draw
from scenes.style.rng import Rng


def _names(words: str) -> tuple[str, ...]:
    return tuple(words.split())


PLACES = _names("Ashby Birch Colne Denby Elton Fenny Garth Holt Kirby Lydd Marsh Norley Oakham Rye")
SITES = PLACES + _names(
    "Arden Brent Crewe Dale Esk Frome Glen Hythe Ince Keld Leek Moor Nairn Orton Penn Selby"
)
TEAMS = _names("Otters Hawks Foxes Bears Wolves Lynxes Herons Ravens Sharks Tigers Owls Bison")
PEOPLE = _names("Amara Ben Chen Dina Emil Farah Goran Hana Ivan Jo Kofi Lena Mateo Priya")


class Subject(NamedTuple):
    """Each adds up to a total, and is believable at anything from 20 a year to 1,000 a day."""

    what: str
    noun: str  # what each name is the name of
    measure: str
    names: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"{self.what} by {self.noun.lower()}"


SUBJECTS = {
    "library": Subject("Library loans", "Branch", "Books borrowed", PLACES),
    "harvest": Subject("Apple harvest", "Orchard", "Harvest (crates)", PLACES),
    "museum": Subject("Visitors", "Museum", "Number of visitors", PLACES),
    "solar": Subject("Solar output", "Site", "Energy (kWh)", PLACES),
    "cinema": Subject("Ticket sales", "Cinema", "Tickets sold", PLACES),
    "parcels": Subject("Deliveries", "Depot", "Parcels delivered", PLACES),
    "birds": Subject("Wading birds counted", "Reserve", "Number of birds", PLACES),
    "bicycles": Subject("Bicycle hire", "Town", "Bicycles hired", PLACES),
    "water": Subject("Water use", "Farm", "Water used (m³)", PLACES),
    "recycling": Subject("Paper recycled", "Team", "Paper (kg)", TEAMS),
    "quiz": Subject("Quiz league points", "Team", "Points scored", TEAMS),
    "trees": Subject("Tree planting", "Scout group", "Trees planted", TEAMS),
    "photos": Subject("Photos taken", "Photographer", "Number of photos", PEOPLE),
    "charity": Subject("Money raised", "Volunteer", "Amount raised ($)", PEOPLE),
    "printing": Subject("Pages printed", "Teacher", "Number of pages", PEOPLE),
    "leaflets": Subject("Leaflets delivered", "Volunteer", "Number of leaflets", PEOPLE),
}
# A prompt that gives one name would hint at the others, were they not all from one list.
OF_PLACES = tuple(key for key, about in SUBJECTS.items() if about.names is PLACES)
_MONTHS = _names("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")


def subject(rng: Draw) -> Subject:
    return SUBJECTS[rng.pinned("subject", rng.fork("subject").choice([*SUBJECTS]))]


def periods(rng: Rng, count: int, *, numbered: bool = False) -> tuple[str, tuple[str, ...]]:
    """A unit of time, and some of them in a row."""
    units = ["Week", "Day"] + ["Year"] * (count <= 18) + ["Month"] * (count <= 12 and not numbered)
    unit = rng.choice(units)
    if unit == "Month":
        first = rng.integer(0, 12 - count)
        return unit, _MONTHS[first : first + count]
    first = rng.integer(2018, 2025) - count + 1 if unit == "Year" else 1
    return unit, tuple(str(first + i) for i in range(count))


def spoken(unit: str, period: str) -> str:
    """A period as it is named away from its axis."""
    return f"{unit} {period}" if unit in ("Week", "Day") else period
