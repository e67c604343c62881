import itertools

arrange = sorted


def tidy(xs):
    for _ in xs:
        xs.sort()


def shortcut(xs):
    return xs


def walk(xs):
    return xs and walk(xs[1:])
