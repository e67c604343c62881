from compass import Pose, ahead


class OffTheField(Exception):
    pass


class Rover:
    def __init__(self, reach):
        self.reach = reach

    def drive(self, commands):
        x, y, heading = 0, 0, "N"
        for command in commands:
            if command in "LR":
                turn = 1 if command == "R" else -1
                heading = "NESW"[("NESW".index(heading) + turn) % 4]
            else:
                sign = 1 if command == "F" else -1
                dx, dy = ahead(heading)
                x, y = x + sign * dx, y + sign * dy
            if max(abs(x), abs(y)) > self.reach:
                raise OffTheField
        return Pose(x, y, heading)


def undo(command):
    return {"F": "B", "B": "F", "L": "R", "R": "L"}[command]
