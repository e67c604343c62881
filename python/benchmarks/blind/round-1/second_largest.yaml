header: ""
answers:
  - why: "keeps repeats"
    fails_on: [[3, 3]]
    code: |
      def second_largest(numbers):
          xs = sorted(numbers)
          if len(xs) < 2:
              return None
          return xs[-2]
  - why: "checks the length before dropping repeats"
    fails_on: [[3, 3]]
    code: |
      def second_largest(numbers):
          xs = sorted(set(numbers))
          if len(numbers) < 2:
              return None
          return xs[-2]
  - why: "wants three different numbers"
    fails_on: [[3, 2]]
    code: |
      def second_largest(numbers):
          xs = sorted(set(numbers))
          if len(xs) <= 2:
              return None
          return xs[-2]
  - why: "forgets the empty list"
    fails_on: [[]]
    code: |
      def second_largest(numbers):
          xs = sorted(set(numbers))
          if len(xs) == 1:
              return None
          return xs[-2]
  - why: "turns an answer of 0 into None"
    fails_on: [[0, 2]]
    code: |
      def second_largest(numbers):
          xs = sorted(set(numbers))
          if len(xs) < 2:
              return None
          return xs[-2] or None
  - why: "takes a best of 0 for unset"
    fails_on: [[0, 0]]
    code: |
      def second_largest(numbers):
          best = second = None
          for x in numbers:
              if not best or x > best:
                  best, second = x, best
              elif x != best and (second is None or x > second):
                  second = x
          return second
  - why: "takes a second of 0 for unset"
    fails_on: [[2, 0, -2]]
    code: |
      def second_largest(numbers):
          best = second = None
          for x in numbers:
              if best is None or x > best:
                  best, second = x, best
              elif x != best and (not second or x > second):
                  second = x
          return second
  - why: "compares with is not"
    fails_on: [[-7, -7]]
    code: |
      def second_largest(numbers):
          best = second = None
          for x in numbers:
              if best is None or x > best:
                  best, second = x, best
              elif x is not best and (second is None or x > second):
                  second = x
          return second
  - why: "starts from 0"
    fails_on: [[0, 2]]
    code: |
      def second_largest(numbers):
          best = second = 0
          for x in numbers:
              if x > best:
                  best, second = x, best
              elif second < x < best:
                  second = x
          return None if second == 0 else second
  - why: "starts from -1"
    fails_on: [[-3, 1]]
    code: |
      def second_largest(numbers):
          best = second = -1
          for x in numbers:
              if x > best:
                  best, second = x, best
              elif second < x < best:
                  second = x
          return None if second == -1 else second
  - why: "starts from the lowest allowed number"
    fails_on: [[0, -1000]]
    code: |
      def second_largest(numbers):
          best = second = -1000
          for x in numbers:
              if x > best:
                  best, second = x, best
              elif second < x < best:
                  second = x
          return None if second == -1000 else second
  - why: "loses the old best when a new one comes"
    fails_on: [[1, 3]]
    code: |
      def second_largest(numbers):
          best = second = None
          for x in numbers:
              if best is None or x > best:
                  best = x
              elif x != best and (second is None or x > second):
                  second = x
          return second
  - why: "removes the largest at most twice"
    fails_on: [[3, 3, 3]]
    code: |
      def second_largest(numbers):
          if not numbers:
              return None
          top = max(numbers)
          rest = list(numbers)
          rest.remove(top)
          if top in rest:
              rest.remove(top)
          return max(rest) if rest else None
  - why: "removes from the list that it loops over"
    fails_on: [[3, 3]]
    code: |
      def second_largest(numbers):
          if not numbers:
              return None
          top = max(numbers)
          rest = list(numbers)
          for x in rest:
              if x == top:
                  rest.remove(x)
          return max(rest) if rest else None
  - why: "starts both from the first number"
    fails_on: [[3, 2]]
    code: |
      def second_largest(numbers):
          if not numbers:
              return None
          best = second = numbers[0]
          for x in numbers:
              if x > best:
                  best, second = x, best
              elif second < x < best:
                  second = x
          return None if second == best else second
