header: ""
answers:
  - why: "pairs a number with itself"
    fails_on: [[2], 4]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for i in range(len(numbers)):
              for j in range(i, len(numbers)):
                  if numbers[i] + numbers[j] == target:
                      count += 1
          return count
  - why: "drops repeated numbers first"
    fails_on: [[2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          numbers = list(set(numbers))
          count = 0
          for i in range(len(numbers)):
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] == target:
                      count += 1
          return count
  - why: "stops at the first partner"
    fails_on: [[1, 3, 3], 4]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for i in range(len(numbers)):
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] == target:
                      count += 1
                      break
          return count
  - why: "compares values in place of positions"
    fails_on: [[2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for i in range(len(numbers)):
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] == target and numbers[i] != numbers[j]:
                      count += 1
          return count
  - why: "skips numbers above the target, as if none were negative"
    fails_on: [[3, -3], 0]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for i in range(len(numbers)):
              if numbers[i] > target:
                  continue
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] == target:
                      count += 1
          return count
  - why: "compares the sum with is"
    fails_on: [[0, -6], -6]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for i in range(len(numbers)):
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] is target:
                      count += 1
          return count
  - why: "remembers that a number was seen, not how often"
    fails_on: [[2, 2, 3], 5]
    code: |
      def count_pairs(numbers, target):
          seen = {}
          count = 0
          for x in numbers:
              count += seen.get(target - x, 0)
              seen[x] = 1
          return count
  - why: "takes a target of 0 for a missing one"
    fails_on: [[3, -3], 0]
    code: |
      def count_pairs(numbers, target):
          if not numbers or not target:
              return 0
          seen = {}
          count = 0
          for x in numbers:
              count += seen.get(target - x, 0)
              seen[x] = seen.get(x, 0) + 1
          return count
  - why: "counts k - 1 pairs among k equal halves"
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
                  count += k - 1
          return count
  - why: "takes the smaller count in place of the product"
    fails_on: [[2, 1, 2], 3]
    code: |
      def count_pairs(numbers, target):
          count = 0
          for x in set(numbers):
              y = target - x
              k = numbers.count(x)
              if x < y:
                  count += min(k, numbers.count(y))
              elif x == y:
                  count += k * (k - 1) // 2
          return count
  - why: "halves the count and leaves self-pairs in"
    fails_on: [[2, 2], 4]
    code: |
      def count_pairs(numbers, target):
          count = sum(numbers.count(target - x) for x in numbers)
          return count // 2
  - why: "moves both pointers past a match"
    fails_on: [[2, 1, 2], 3]
    code: |
      def count_pairs(numbers, target):
          xs = sorted(numbers)
          lo, hi, count = 0, len(xs) - 1, 0
          while lo < hi:
              if xs[lo] + xs[hi] == target:
                  count += 1
                  lo += 1
                  hi -= 1
              elif xs[lo] + xs[hi] < target:
                  lo += 1
              else:
                  hi -= 1
          return count
  - why: "wants more than two numbers"
    fails_on: [[1, 3], 4]
    code: |
      def count_pairs(numbers, target):
          if len(numbers) <= 2:
              return 0
          count = 0
          for i in range(len(numbers)):
              for j in range(i + 1, len(numbers)):
                  if numbers[i] + numbers[j] == target:
                      count += 1
          return count
  - why: "tests the partner for truth, so 0 is no partner"
    fails_on: [[0, 3], 3]
    code: |
      def count_pairs(numbers, target):
          seen = {}
          count = 0
          for x in numbers:
              if target - x:
                  count += seen.get(target - x, 0)
              seen[x] = seen.get(x, 0) + 1
          return count
