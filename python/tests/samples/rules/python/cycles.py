from functools import lru_cache, singledispatch

import cycles_helper
from given import walk


def yes_direct(xs):
    return xs and yes_direct(xs[1:])


def even(n):
    return n == 0 or odd(n - 1)


def odd(n):
    return n != 0 and even(n - 1)


def yes_mutual(xs):
    return even(len(xs))


def yes_inner(xs):
    def go(n):
        return n and go(n - 1)

    return go(1)


yes_lambda = lambda xs: xs and yes_lambda(xs[1:])


def yes_passed(xs):
    return list(map(yes_passed, xs))


@lru_cache
def yes_decorated(xs):
    return xs and yes_decorated(xs[1:])


def yes_helper_module(xs):
    return cycles_helper.down(3)


class Tree:
    def size(self):
        return 1 + self.left.size()

    def leaf(self):
        return True


def yes_method(xs):
    return Tree().left.size()


class Chain:
    def __init__(self, xs):
        self.rest = xs and Chain(xs[1:])


def yes_constructor(xs):
    return Chain(xs)


def no_loop(xs):
    """no_loop(xs[1:])"""
    total = 0
    for x in xs:
        xs = list(filter(lambda x: x > min(xs), xs))  # no_loop(xs)
    return total


def no_unused_inner(xs):
    def go(n):
        return go(n)

    return sum(map(lambda x: x + len(xs), xs))


def no_shadowed(xs):
    def no_shadowed(xs):
        return len(xs)

    return no_shadowed(xs)


def no_provided(xs):
    return walk(xs)


def no_other_method(xs):
    return Tree().leaf()


def no_wrapped(xs):
    return no_wrapped.__name__


no_wrapped = lru_cache(no_wrapped)


def maybe_self_application(xs):
    return (lambda f: f(f, 3))(lambda f, n: n and f(f, n - 1))


def maybe_by_name(xs):
    return xs and globals()["maybe_by_name"](xs[1:])


@singledispatch
def maybe_dispatched(xs):
    return 0


@maybe_dispatched.register(list)
def _(xs):
    return maybe_dispatched(xs[0])


class Link:
    def __len__(self):
        return 1 + len(self.rest)


def maybe_special_method(xs):
    return len(Link())


class Box:
    def pop(self):
        return self.items.pop()


def maybe_same_name(xs):
    return Box().pop()
