"""One instance of a task: what is asked for, its style, and its record."""

from graticule.instance.collector import put_off_collection

put_off_collection()  # loading the engine leaves no garbage either
