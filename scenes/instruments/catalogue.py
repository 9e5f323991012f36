"""The forty types. Each family's module is loaded when one of its types is first asked for."""

import importlib

from scenes.instruments.model import Designs

_FAMILIES = {
    "pressure": ("pressure_gauge", "vacuum_gauge", "sphygmomanometer"),
    "weather": ("barometer", "dial_thermometer", "hygrometer"),
    "vehicles": ("speedometer", "tachometer", "fuel_gauge"),
    "aircraft": ("airspeed_indicator", "altimeter"),
    "electrical": ("ammeter", "voltmeter"),
    "sound": ("sound_level_meter",),
    "acidity": ("ph_meter",),
    "multimeters": ("multimeter",),
    "weighing": ("weighing_scale", "bathroom_scale"),
    "compasses": ("compass",),
    "clocks": ("clock",),
    "stopwatches": ("stopwatch",),
    "indicators": ("dial_indicator",),
    "utilities": ("water_meter", "electricity_meter"),
    "rules": ("ruler", "tape_measure"),
    "protractors": ("protractor",),
    "spring_balances": ("spring_balance",),
    "beam_balances": ("beam_balance",),
    "thermometers": ("thermometer", "clinical_thermometer"),
    "glassware": ("graduated_cylinder", "burette"),
    "containers": ("measuring_cup", "rain_gauge"),
    "syringes": ("syringe",),
    "manometers": ("manometer",),
    "calipers": ("vernier_caliper", "dial_caliper"),
    "micrometers": ("micrometer",),
}
_HOMES = {name: family for family, names in _FAMILIES.items() for name in names}
INSTRUMENT_TYPES = tuple(_HOMES)


def designs(instrument_type: str) -> Designs:
    """A type's designs, by name."""
    if instrument_type not in _HOMES:
        raise ValueError(f"unknown instrument {instrument_type!r}; choose from {', '.join(_HOMES)}")
    family = importlib.import_module(f"scenes.instruments.types.{_HOMES[instrument_type]}")
    found: Designs = getattr(family, instrument_type.upper())
    return found
