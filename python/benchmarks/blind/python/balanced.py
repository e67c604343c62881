OPENER_OF = {")": "(", "]": "[", "}": "{"}


def balanced(text: str) -> bool:
    still_open = []
    for character in text:
        if character in OPENER_OF.values():
            still_open.append(character)
        elif character in OPENER_OF:
            if not still_open or still_open[-1] != OPENER_OF[character]:
                return False
            still_open.pop()
    return not still_open
