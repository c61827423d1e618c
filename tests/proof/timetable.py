"""The referee's calendar, as the commissioner's orders move it."""

from tests.proof import pond


class Timetable:
    def __init__(self, weeks):
        self.times = {(week, name): pond.instant(week, name) for week in weeks for name in pond.FIRST_WEEK}
        self.passed = set()
        self.paused_since = None

    def is_before(self, moment, week, name):
        deadline = self.times[week, name]
        return moment < deadline or bool(self.paused_since and deadline > self.paused_since)

    def after_a_pause(self, ended):
        """What fell in the pause moves by its length, and so does what that would overtake in its week."""
        moved, floors = {}, {}
        for (week, name), time in self.times.items():
            floor = floors.get(week, ended)
            if (week, name) not in self.passed and time <= floor:
                time = moved[week, name] = time + (ended - self.paused_since)
            floors[week] = max(floor, time)
        return moved
