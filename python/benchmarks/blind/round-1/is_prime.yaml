header: ""
answers:
  - why: "calls 1 prime"
    fails_on: [1]
    code: |
      def is_prime(n):
          if n < 1:
              return False
          for d in range(2, int(n ** 0.5) + 1):
              if n % d == 0:
                  return False
          return True
  - why: "calls 0 prime"
    fails_on: [0]
    code: |
      def is_prime(n):
          if n == 1:
              return False
          for d in range(2, int(n ** 0.5) + 1):
              if n % d == 0:
                  return False
          return True
  - why: "rejects 2"
    fails_on: [2]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          if n % 2 == 0:
              return False
          d = 3
          while d * d <= n:
              if n % d == 0:
                  return False
              d += 2
          return True
  - why: "stops short of the root"
    fails_on: [9]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          if n % 2 == 0:
              return n == 2
          d = 3
          while d * d < n:
              if n % d == 0:
                  return False
              d += 2
          return True
  - why: "leaves the root out of the range"
    fails_on: [4]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          for d in range(2, int(n ** 0.5)):
              if n % d == 0:
                  return False
          return True
  - why: "rounds the root up and divides 2 by itself"
    fails_on: [2]
    code: |
      def is_prime(n):
          import math
          if n < 2:
              return False
          for d in range(2, math.ceil(n ** 0.5) + 1):
              if n % d == 0:
                  return False
          return True
  - why: "tries only the primes below 10"
    fails_on: [121]
    code: |
      def is_prime(n):
          return n > 1 and all(n == p or n % p != 0 for p in (2, 3, 5, 7))
  - why: "tries only divisors below 100"
    fails_on: [10201]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          for d in range(2, min(n, 100)):
              if n % d == 0:
                  return False
          return True
  - why: "trusts Fermat's test to base 2"
    fails_on: [341]
    code: |
      def is_prime(n):
          return n == 2 or (n > 2 and pow(2, n - 1, n) == 1)
  - why: "rejects 3 with its multiples"
    fails_on: [3]
    code: |
      def is_prime(n):
          if n < 3:
              return n > 1
          if n % 2 == 0 or n % 3 == 0:
              return False
          d = 5
          while d * d <= n:
              if n % d == 0 or n % (d + 2) == 0:
                  return False
              d += 6
          return True
  - why: "forgets the divisors 6k + 1"
    fails_on: [49]
    code: |
      def is_prime(n):
          if n <= 3:
              return n > 1
          if n % 2 == 0 or n % 3 == 0:
              return False
          d = 5
          while d * d <= n:
              if n % d == 0:
                  return False
              d += 6
          return True
  - why: "misses the squares of primes 6k - 1"
    fails_on: [25]
    code: |
      def is_prime(n):
          if n <= 3:
              return n > 1
          if n % 2 == 0 or n % 3 == 0:
              return False
          d = 5
          while d * d < n:
              if n % d == 0 or n % (d + 2) == 0:
                  return False
              d += 6
          return True
  - why: "rejects every number that ends in 5"
    fails_on: [5]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          if n % 2 == 0:
              return n == 2
          if n % 10 == 5:
              return False
          d = 3
          while d * d <= n:
              if n % d == 0:
                  return False
              d += 2
          return True
  - why: "tries no divisor for 4"
    fails_on: [4]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          for d in range(2, min(n // 2, 1001)):
              if n % d == 0:
                  return False
          return True
  - why: "accepts at most two divisors"
    fails_on: [0]
    code: |
      def is_prime(n):
          count = 0
          for d in range(1, int(n ** 0.5) + 1):
              if n % d == 0:
                  count += 1 if d * d == n else 2
          return count <= 2
