"""Makes the README's picture: generated problems, in all three looks."""

import sys

import graticule
from graticule.views.contact_sheet import montage

# An instrument's type and design, or a task's scene and objective; then the look.
SHOWN = """pressure_gauge/glycerine/photo clock/wrist/clean multimeter/bench/photo
thermometer/wall/clean compass/marine/photo oscilloscope/amplitude/clean water_meter/multi-jet/photo
vernier_caliper/length_readout_value/clean graduated_cylinder/squat/photo gear_train/speed/clean
altimeter/two_pointers/photo logic_circuit/output/print weighing_scale/kitchen/clean
bar_chart/difference/photo abacus/reading/clean clock/alarm/photo dice/total/clean
truth_table/expression_from_rows_label/clean resistor_network/meter_reading/clean
barometer/ship/clean"""

if __name__ == "__main__":
    tasks = {tuple(task.split("__")[1:]): task for task in graticule.task_ids()}
    items = []
    for seed, (kind, name, look) in enumerate(entry.split("/") for entry in SHOWN.split()):
        if (kind, name) in tasks:
            items.append(graticule.generate(tasks[kind, name], seed, look=look, level=4))
        else:
            pins = {"instrument_type": kind, "design": name.replace("_", " ")}
            task = tasks["analog_instrument", "read_instrument"]
            items.append(graticule.generate(task, seed, look=look, params=pins))
    picture = montage([item.scene for item in items], width=1800, height=300, gap=8)
    picture.save(sys.argv[1] if sys.argv[1:] else "docs/montage.jpg")
