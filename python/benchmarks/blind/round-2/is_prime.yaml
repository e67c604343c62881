header: ""
answers:
  - why: "rejects 2 with the numbers below it"
    fails_on: [2]
    code: |
      def is_prime(n):
          if n <= 2:
              return False
          for d in range(2, int(n ** 0.5) + 1):
              if n % d == 0:
                  return False
          return True
  - why: "has no guard for 0 and 1"
    fails_on: [0]
    code: |
      def is_prime(n):
          for d in range(2, int(n ** 0.5) + 1):
              if n % d == 0:
                  return False
          return True
  - why: "returns None for small numbers by a bare return"
    fails_on: [0]
    code: |
      def is_prime(n):
          if n < 2:
              return
          for d in range(2, int(n ** 0.5) + 1):
              if n % d == 0:
                  return False
          return True
  - why: "adds two to the root and divides 2 by itself"
    fails_on: [2]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          for d in range(2, int(n ** 0.5) + 2):
              if n % d == 0:
                  return False
          return True
  - why: "steps by four and skips half the odd divisors"
    fails_on: [25]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          if n % 2 == 0:
              return n == 2
          d = 3
          while d * d <= n:
              if n % d == 0:
                  return False
              d += 4
          return True
  - why: "starts the wheel at 7 and never tries 5"
    fails_on: [25]
    code: |
      def is_prime(n):
          if n <= 3:
              return n > 1
          if n % 2 == 0 or n % 3 == 0:
              return False
          d = 7
          while d * d <= n:
              if n % d == 0 or n % (d + 4) == 0:
                  return False
              d += 6
          return True
  - why: "bounds the wheel by its second divisor"
    fails_on: [25]
    code: |
      def is_prime(n):
          if n <= 3:
              return n > 1
          if n % 2 == 0 or n % 3 == 0:
              return False
          d = 5
          while (d + 2) * (d + 2) <= n:
              if n % d == 0 or n % (d + 2) == 0:
                  return False
              d += 6
          return True
  - why: "divides 5 and 7 by themselves in the wheel"
    fails_on: [5]
    code: |
      def is_prime(n):
          if n <= 3:
              return n > 1
          if n % 2 == 0 or n % 3 == 0:
              return False
          d = 5
          while d <= n ** 0.5 + 3:
              if n % d == 0 or n % (d + 2) == 0:
                  return False
              d += 6
          return True
  - why: "uses a table of primes up to 31"
    fails_on: [1369]
    code: |
      def is_prime(n):
          return n > 1 and all(n == p or n % p for p in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31))
  - why: "leaves 23 out of the wheel of 30"
    fails_on: [529]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          ds = [2, 3, 5] + [k + r for k in range(0, 1000, 30) for r in (7, 11, 13, 17, 19, 29, 31)]
          return all(n % d for d in ds if d * d <= n)
  - why: "trusts Fermat's test to bases 2, 3 and 5"
    fails_on: [1729]
    code: |
      def is_prime(n):
          if n < 7:
              return n in (2, 3, 5)
          return all(pow(a, n - 1, n) == 1 for a in (2, 3, 5))
  - why: "trusts one round of Miller and Rabin"
    fails_on: [2047]
    code: |
      def is_prime(n):
          if n < 3 or n % 2 == 0:
              return n == 2
          d, s = n - 1, 0
          while d % 2 == 0:
              d, s = d // 2, s + 1
          return pow(2, d, n) == 1 or any(pow(2, d << r, n) == n - 1 for r in range(s))
  - why: "leaves the root uncounted, so a prime square has two divisors"
    fails_on: [4]
    code: |
      def is_prime(n):
          count = 0
          for d in range(1, int(n ** 0.5) + 1):
              if n % d == 0:
                  count += 0 if d * d == n else 2
          return count == 2
  - why: "takes 1 for a divisor pair"
    fails_on: [1]
    code: |
      def is_prime(n):
          count = 0
          for d in range(1, int(n ** 0.5) + 1):
              if n % d == 0:
                  count += 2
          return count == 2
  - why: "rejects 3 by its digit sum"
    fails_on: [3]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          if n % 2 == 0:
              return n == 2
          if sum(map(int, str(n))) % 3 == 0:
              return False
          d = 3
          while d * d <= n:
              if n % d == 0:
                  return False
              d += 2
          return True
  - why: "tries divisors below 500 only"
    fails_on: [253009]
    code: |
      def is_prime(n):
          if n < 2:
              return False
          for d in range(2, min(n, 500)):
              if n % d == 0:
                  return False
          return True
