"""One evaluation of three models, to be saved in many ways."""

import numpy as np
import pandas as pd

MODELS = ["gpt-4o", "claude", "ours"]
ITEMS = 120


def long(tries=1, seed=0):
    random = np.random.default_rng(seed)
    ease, reference = random.normal(size=ITEMS), random.integers(10, 900, ITEMS)
    category = random.choice(["algebra", "geometry", "logic"], ITEMS)
    parts = []
    for model, skill in zip(MODELS, (1.0, 0.7, 0.0), strict=True):
        for attempt in range(tries):
            correct = ease + skill + random.normal(size=ITEMS) > 0
            columns = {
                "question_id": [f"q{number}" for number in range(ITEMS)],
                "category": category,
                "question": [f"What is sum number {number}?" for number in range(ITEMS)],
                "reference": reference,
                "model": model,
                **({"attempt": attempt} if tries > 1 else {}),
                "answer": np.where(correct, reference, reference + random.integers(1, 9, ITEMS)),
                "correct": correct,
                "latency_ms": random.lognormal(6 + skill, 0.4, ITEMS).round(1),
            }
            parts.append(pd.DataFrame(columns))
    return pd.concat(parts, ignore_index=True)


def wide(values="correct"):
    table = long().pivot(index=["question_id", "category", "question"], columns="model", values=values)
    return table[MODELS].reset_index().rename_axis(columns=None)
