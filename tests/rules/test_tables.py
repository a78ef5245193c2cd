import numpy as np

from game.sim.state.ids import row_of
from game.sim.state.table import IdTable, column


class Things(IdTable):
    flag = column(np.bool_)
    place = column(np.float64, 3, 2, default=-1.5)


def test_a_table_adds_and_drops_as_a_list_does():
    chance, table, expected, next_id = np.random.default_rng(0), Things(), [], 1
    for turn in range(300):
        ids = np.arange(next_id, next_id + chance.integers(40))
        next_id += len(ids)
        table.add(len(ids), id=ids, **({"flag": True, "place": ids[:, None, None]} if turn % 2 else {}))
        expected += [(each, True, each) if turn % 2 else (each, False, -1.5) for each in ids.tolist()]
        dropped = chance.random(len(table)) < chance.choice([0, 0.02, 0.5, 1], p=[0.2, 0.6, 0.15, 0.05])
        table.drop(dropped)
        expected = [row for row, gone in zip(expected, dropped, strict=True) if not gone]

        assert list(zip(table.id, table.flag, table.place[:, 2, 1], strict=True)) == expected
        rows = {row[0]: index for index, row in enumerate(expected)}
        for wanted in chance.integers(max(next_id - 300, -2), next_id + 3, 20).tolist():
            assert row_of(table.index, wanted) == table.rows_of(wanted) == rows.get(wanted, -1)


def test_a_table_never_changes_the_arrays_that_it_was_made_of():
    ids = np.arange(1, 6, dtype=np.int32)
    table = Things.of({"id": ids})
    table.drop(ids == 2)

    assert (table.id.tolist(), ids.tolist()) == ([1, 3, 4, 5], [1, 2, 3, 4, 5])
