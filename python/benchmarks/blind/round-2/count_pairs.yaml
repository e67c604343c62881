header: ""
answers:
  - why: "records a number before looking for its partner"
    fails_on: [[2], 4]
    code: |
      def count_pairs(numbers, target):
          seen = {}
          count = 0
          for x in numbers:
              seen[x] = seen.get(x, 0) + 1
              count += seen.get(target - x, 0)
          return count
  - why: "adds one for a seen partner, however often it was seen"
    fails_on: [[2, 2, 3], 5]
    code: |
      def count_pairs(numbers, target):
          seen = {}
          count = 0
          for x in numbers:
              count += 1 if target - x in seen else 0
              seen[x] = seen.get(x, 0) + 1
          return count
  - why: "looks for the absolute difference"
    fails_on: [[3, 3], 0]
    code: |
      def count_pairs(numbers, target):
          seen = {}
          count = 0
          for x in numbers:
              count += seen.get(abs(target - x), 0)
              seen[x] = seen.get(x, 0) + 1
          return count
  - why: "uses up a partner once it is matched"
    fails_on: [[1, 3, 3], 4]
    code: |
      def count_pairs(numbers, target):
          seen = {}
          count = 0
          for x in numbers:
              count += seen.pop(target - x, 0)
              seen[x] = seen.get(x, 0) + 1
          return count
  - why: "counts ordered pairs among equal halves"
    fails_on: [[2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for x in set(numbers):
              y = target - x
              k = numbers.count(x)
              if x < y:
                  count += k * numbers.count(y)
              elif x == y:
                  count += k * (k - 1)
          return count
  - why: "counts k // 2 pairs among equal halves"
    fails_on: [[2, 2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for x in set(numbers):
              y = target - x
              k = numbers.count(x)
              if x < y:
                  count += k * numbers.count(y)
              elif x == y:
                  count += k // 2
          return count
  - why: "counts one pair among any number of equal halves"
    fails_on: [[2, 2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for x in set(numbers):
              y = target - x
              k = numbers.count(x)
              if x < y:
                  count += k * numbers.count(y)
              elif x == y and k > 1:
                  count += 1
          return count
  - why: "counts different pairs of values"
    fails_on: [[1, 3, 3], 4]
    code: |
      def count_pairs(numbers, target):
          from itertools import combinations
          return len({p for p in combinations(numbers, 2) if sum(p) == target})
  - why: "finds its position with index"
    fails_on: [[2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for x in numbers:
              count += numbers[numbers.index(x) + 1:].count(target - x)
          return count
  - why: "takes one self-pair off, however many halves there are"
    fails_on: [[2, 2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          count = sum(numbers.count(target - x) for x in numbers)
          if target / 2 in numbers:
              count -= 1
          return count // 2
  - why: "rules out a target that is twice the largest number"
    fails_on: [[2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          if not numbers or target >= 2 * max(numbers):
              return 0
          count = 0
          for i in range(len(numbers)):
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] == target:
                      count += 1
          return count
  - why: "rules out a target above the sum of all numbers"
    fails_on: [[3, 0, -3], 3]
    code: |
      def count_pairs(numbers, target):
          if sum(numbers) < target:
              return 0
          count = 0
          for i in range(len(numbers)):
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] == target:
                      count += 1
          return count
  - why: "moves only the low pointer after a match"
    fails_on: [[2, 1, 2], 3]
    code: |
      def count_pairs(numbers, target):
          xs = sorted(numbers)
          lo, hi, count = 0, len(xs) - 1, 0
          while lo < hi:
              if xs[lo] + xs[hi] == target:
                  count += 1
                  lo += 1
              elif xs[lo] + xs[hi] < target:
                  lo += 1
              else:
                  hi -= 1
          return count
  - why: "makes the table of counts one too short"
    fails_on: [[1000], 0]
    code: |
      def count_pairs(numbers, target):
          seen = [0] * 2000
          count = 0
          for x in numbers:
              if -1000 <= target - x < 1000:
                  count += seen[target - x + 1000]
              seen[x + 1000] += 1
          return count
  - why: "takes the first number before checking for an empty list"
    fails_on: [[], 0]
    code: |
      def count_pairs(numbers, target):
          seen = {numbers[0]: 1}
          count = 0
          for x in numbers[1:]:
              count += seen.get(target - x, 0)
              seen[x] = seen.get(x, 0) + 1
          return count
  - why: "leaves out numbers that equal the target"
    fails_on: [[0, 3], 3]
    code: |
      def count_pairs(numbers, target):
          numbers = [x for x in numbers if x != target]
          count = 0
          for i in range(len(numbers)):
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] == target:
                      count += 1
          return count
