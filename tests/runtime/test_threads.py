import threading

import pytest

from graphrec.runtime.threads import grouped


def gathered(work, numbers):
    """All but the first come while the first is being worked on."""
    begun, all_come, groups = threading.Event(), threading.Event(), []

    def tasks():
        for number in numbers:
            yield number
            begun.wait()
        all_come.set()

    def noting(group):
        groups.append(group)
        begun.set()
        all_come.wait()
        return [work(number) for number in group]

    return dict(grouped(noting, tasks(), len(numbers))), groups


def test_tasks_that_come_meanwhile_are_done_together():
    results, groups = gathered(str, [1, 2, 3, 4])
    assert [result() for result in results.values()] == ["1", "2", "3", "4"]
    assert groups == [[1], [2, 3, 4]]


def test_a_task_that_fails_takes_no_other_of_its_group_with_it():
    results, _ = gathered(lambda number: 6 // number, [1, 2, 0, 3])
    assert [results[number]() for number in (1, 2, 3)] == [6, 3, 2]
    with pytest.raises(ZeroDivisionError):
        results[0]()
