header: ""
answers:
  - why: "returns the only value of a list of equal numbers"
    fails_on: [[3, 3]]
    code: |
      def second_largest(numbers):
          xs = sorted(set(numbers))
          if len(numbers) < 2:
              return None
          return xs[-2:][0]
  - why: "drops zeros with filter"
    fails_on: [[0, 2]]
    code: |
      def second_largest(numbers):
          xs = sorted(set(filter(None, numbers)))
          if len(xs) < 2:
              return None
          return xs[-2]
  - why: "looks only at the three largest entries"
    fails_on: [[3, 3, 1, 3]]
    code: |
      def second_largest(numbers):
          xs = sorted(set(sorted(numbers)[-3:]))
          if len(xs) < 2:
              return None
          return xs[-2]
  - why: "gives None when the top two are tied"
    fails_on: [[2, 2, 1]]
    code: |
      def second_largest(numbers):
          xs = sorted(numbers)
          if len(xs) < 2 or xs[-1] == xs[-2]:
              return None
          return xs[-2]
  - why: "never reaches index 0 when scanning down"
    fails_on: [[3, 2]]
    code: |
      def second_largest(numbers):
          xs = sorted(numbers)
          for i in range(len(xs) - 2, 0, -1):
              if xs[i] != xs[-1]:
                  return xs[i]
          return None
  - why: "takes equal ends of the unsorted list for all equal"
    fails_on: [[2, 1, 2]]
    code: |
      def second_largest(numbers):
          xs = sorted(set(numbers))
          if len(xs) < 2 or numbers[0] == numbers[-1]:
              return None
          return xs[-2]
  - why: "takes the maximum of an empty list"
    fails_on: [[]]
    code: |
      def second_largest(numbers):
          top = max(numbers)
          rest = [x for x in numbers if x != top]
          return max(rest) if rest else None
  - why: "tests the rest with any"
    fails_on: [[0, 2]]
    code: |
      def second_largest(numbers):
          if not numbers:
              return None
          top = max(numbers)
          rest = [x for x in numbers if x != top]
          return max(rest) if any(rest) else None
  - why: "returns None when the largest is 0"
    fails_on: [[0, -2]]
    code: |
      def second_largest(numbers):
          top = max(numbers, default=None)
          if not top:
              return None
          rest = [x for x in numbers if x != top]
          return max(rest) if rest else None
  - why: "overwrites the largest with 0"
    fails_on: [[-3, 1]]
    code: |
      def second_largest(numbers):
          if len(set(numbers)) < 2:
              return None
          top = max(numbers)
          rest = [0 if x == top else x for x in numbers]
          return max(rest) if rest else None
  - why: "starts from -999"
    fails_on: [[-999, 0]]
    code: |
      def second_largest(numbers):
          best = second = -999
          for x in numbers:
              if x > best:
                  best, second = x, best
              elif second < x < best:
                  second = x
          return None if second == -999 else second
  - why: "lets a repeat of the best push it down"
    fails_on: [[3, 3]]
    code: |
      def second_largest(numbers):
          best = second = None
          for x in numbers:
              if best is None or x >= best:
                  best, second = x, best
              elif x != best and (second is None or x > second):
                  second = x
          return second
  - why: "starts from the first two numbers without seeing that they are equal"
    fails_on: [[2, 2, 1]]
    code: |
      def second_largest(numbers):
          if len(set(numbers)) < 2:
              return None
          second, best = sorted(numbers[:2])
          for x in numbers[2:]:
              if x > best:
                  best, second = x, best
              elif second < x < best:
                  second = x
          return second
  - why: "skips the first number"
    fails_on: [[3, 2]]
    code: |
      def second_largest(numbers):
          best = second = None
          for x in numbers[1:]:
              if best is None or x > best:
                  best, second = x, best
              elif x != best and (second is None or x > second):
                  second = x
          return second
  - why: "takes the second of the numbers that occur once"
    fails_on: [[2, 2, 1]]
    code: |
      def second_largest(numbers):
          xs = sorted(x for x in numbers if numbers.count(x) == 1)
          if len(xs) < 2:
              return None
          return xs[-2]
  - why: "counts down from the largest and stops above -1000"
    fails_on: [[0, -1000]]
    code: |
      def second_largest(numbers):
          if not numbers:
              return None
          for x in range(max(numbers) - 1, -1000, -1):
              if x in numbers:
                  return x
          return None
