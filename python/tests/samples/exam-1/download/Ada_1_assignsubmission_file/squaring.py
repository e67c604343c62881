def square(n): return n * abs(n)
