"""Makes the README's picture: generated problems, in all three looks."""

import sys

import graticule
from graticule.views.contact_sheet import montage

# An instrument's type and design, or a task's scene and objective; then the look.
SHOWN = """pressure_gauge/glycerine/photo circles/tangent_angle/clean maze/fewest_steps/clean
sankey/total_received/clean clock/wrist/clean cube_stack/cube_count/clean
vernier_caliper/length_readout_value/clean tangled_lines/line_ends/clean receipt/tax_due/photo
metro_map/journey_end/clean multimeter/bench/photo contours/point_heights/print
icon_field/count_by_attribute/clean gear_train/speed/clean floor_plan/fewest_doors/clean
compass/marine/photo tabletop/depth_order/clean logic_circuit/output/print
chess/mate_in_one/photo"""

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
