def first_index(numbers: list[int], target: int) -> int:
    return numbers.index(target) if target in numbers else -1
