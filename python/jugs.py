"""Can two jugs of x and y litres hold exactly z litres between them?

Filling, emptying and pouring keep the water in each jug a multiple of gcd(x, y), and by Bézout's
identity every multiple that fits can be reached. Euclid's algorithm takes logarithmic time.
"""

from math import gcd


def can_measure(x: int, y: int, z: int) -> bool:
    """True when some sequence of steps leaves z litres in the two jugs together.

    >>> can_measure(3, 5, 4)
    True
    >>> can_measure(2, 6, 5)  # both jugs always hold an even amount
    False
    """
    if z == 0:
        return True
    if z > x + y:
        return False
    return z % gcd(x, y) == 0
