"""Makes the README's picture: generated problems, in all three looks."""

import sys

import graticule
from graticule.contact_sheet import montage

INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
SHOWN = """pressure_gauge/glycerine/photo clock/wrist/clean multimeter/bench/photo
thermometer/wall/clean compass/marine/photo speedometer/car/clean
micrometer/enamelled/print water_meter/multi-jet/photo graduated_cylinder/squat/photo
barometer/ship/clean altimeter/two_pointers/photo weighing_scale/kitchen/clean
clock/alarm/photo"""

if __name__ == "__main__":
    items = []
    for seed, (kind, design, look) in enumerate(entry.split("/") for entry in SHOWN.split()):
        pins = {"instrument_type": kind, "design": design.replace("_", " ")}
        items.append(graticule.generate(INSTRUMENT, seed, look=look, params=pins))
    items += [
        graticule.generate("task_physics__vernier_caliper__length_readout_value", 11),
        graticule.generate(
            "task_symbolic__truth_table__expression_from_rows_label", 4, look="photo"
        ),
        graticule.generate(INSTRUMENT, 5, params={"instrument_type": "beam_balance"}),
    ]
    picture = montage([item.scene for item in items], width=1800, height=300, gap=8)
    picture.save(sys.argv[1] if sys.argv[1:] else "docs/montage.jpg")
