from math import isqrt


def is_prime(n: int) -> bool:
    return n > 1 and all(n % divisor != 0 for divisor in range(2, isqrt(n) + 1))
