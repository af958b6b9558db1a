"""Reading a lesson's screen, so that its numbers can be checked against the points that it draws."""

import numpy as np

from metrics.teaching.catalogue import LESSONS

VIEWS = {f"{lesson.key}: {view.title}": view for lesson in LESSONS.values() for view in lesson.views}


def picture(lesson, view=None, seed=1, **chosen):
    found = VIEWS[f"{lesson}: {view}"] if view else LESSONS[lesson].view()
    values = {key.replace("_", "-"): value for key, value in chosen.items()}
    controls = {control.key: control for control in found.controls}
    assert all(controls[key].accept(value) == value for key, value in values.items()), "not a value of its control"
    return found.picture(values, seed)


def trace(chart, name):
    (found,) = (one for one in chart.data if one.name == name)
    return np.array(found.x, float), np.array(found.y, float)


def points(chart):
    """Every dot, in the order drawn."""
    dots = [one for one in chart.data if one.type == "scatter" and one.mode == "markers"]
    return tuple(np.concatenate([one[side] for one in dots]) for side in "xy")


def settings_at_the_ends(view):
    """Each control at each of its ends, and all of them low or high together."""
    alone = [{control.key: end} for control in view.controls for end in control.ends]
    return [*alone, *({control.key: control.ends[side] for control in view.controls} for side in (0, -1))]


def assert_sound(shown):
    words = " ".join([shown.takeaway, shown.note, *(one.text + " " + one.detail for one in shown.readouts)])
    assert shown.takeaway.endswith((".", ".”"))
    assert not {"nan", "inf", "None"} & set(words.replace(".", " ").replace("%", " ").split())
    assert all(one.value is None or np.isfinite(one.value) for one in shown.readouts)
    assert all(len(chart.to_json()) < 300_000 for chart in shown.charts)
