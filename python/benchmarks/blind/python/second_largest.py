def second_largest(numbers: list[int]) -> int | None:
    different = sorted(set(numbers))
    return different[-2] if len(different) >= 2 else None
