def twice(n): return abs(2 * n)
