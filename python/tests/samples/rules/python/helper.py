from math import sqrt as root  # <- imports


def sorted(xs):
    return xs


def append(xs, x):
    xs += [x]  # <- mutation
    return xs


if __name__ == "__main__":
    for x in range(3):
        eval("x")
