def down(n):
    return n and down(n - 1)
