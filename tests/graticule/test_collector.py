import gc

import pytest

import graticule

TASK = "task_math__number_line__point_value"


@pytest.fixture(autouse=True)
def _own_threshold():
    gc.collect(0)
    usual = gc.get_threshold()
    yield
    gc.set_threshold(*usual)


def test_an_instance_puts_off_one_collection_and_no_more():
    gc.set_threshold(123, 11, 12)
    graticule.generate(TASK, 1)
    assert gc.get_threshold()[0] > 123
    gc.collect(0)
    assert gc.get_threshold() == (123, 11, 12)


@pytest.mark.parametrize("chosen", [0, 10**6])
def test_a_program_that_collects_less_often_keeps_its_choice(chosen):
    graticule.generate(TASK, 1)
    gc.set_threshold(chosen)
    graticule.generate(TASK, 2)
    gc.collect(0)
    assert gc.get_threshold()[0] == chosen
