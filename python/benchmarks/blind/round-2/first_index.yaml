header: ""
answers:
  - why: "starts at index 1"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 1, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "leaves out the last index"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 2
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "skips an index after a match"
    fails_on: [[0, 0, 1], 0]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 2
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "compares with is"
    fails_on: [[999], 999]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] is target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "takes a target of 0 for a missing one"
    fails_on: [[0], 0]
    code: |
      def first_index(numbers, target):
          if not numbers or not target:
              return -1
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "returns None for the empty list"
    fails_on: [[], 3]
    code: |
      def first_index(numbers, target):
          if not numbers:
              return None
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "returns 0 for any list of one"
    fails_on: [[2], 3]
    code: |
      def first_index(numbers, target):
          if len(numbers) == 1:
              return 0
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "lets the backward step reach index -1"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  while mid >= 0 and numbers[mid - 1] == target:
                      mid -= 1
                  return mid
              if numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return -1
  - why: "stops stepping back one short of lo"
    fails_on: [[0, 0, 1], 0]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  while mid - 1 > lo and numbers[mid - 1] == target:
                      mid -= 1
                  return mid
              if numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return -1
  - why: "refuses the last index in its range check"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          from bisect import bisect_left
          i = bisect_left(numbers, target)
          if i < len(numbers) - 1 and numbers[i] == target:
              return i
          return -1
  - why: "tests the found number for truth"
    fails_on: [[0], 0]
    code: |
      def first_index(numbers, target):
          from bisect import bisect_left
          i = bisect_left(numbers, target)
          if i < len(numbers) and numbers[i] and numbers[i] == target:
              return i
          return -1
  - why: "rules out a target equal to the first number"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          if not numbers or target <= numbers[0]:
              return -1
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "gives up after five halvings"
    fails_on: [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39], 39]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          found = -1
          for _ in range(5):
              if lo > hi:
                  break
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "takes one halving too few from the logarithm"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          found = -1
          import math
          for _ in range(math.ceil(math.log2(len(numbers) or 1))):
              if lo > hi:
                  break
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "checks only the upper of the last two candidates first"
    fails_on: [[3, 3], 3]
    code: |
      def first_index(numbers, target):
          if not numbers:
              return -1
          lo, hi = 0, len(numbers) - 1
          while hi - lo > 1:
              mid = (lo + hi) // 2
              if numbers[mid] < target:
                  lo = mid
              else:
                  hi = mid
          if numbers[hi] == target:
              return hi
          return lo if numbers[lo] == target else -1
  - why: "interpolates and divides by zero between equal ends"
    fails_on: [[3, 3], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          while lo <= hi and numbers[lo] <= target <= numbers[hi]:
              mid = lo if lo == hi else lo + (target - numbers[lo]) * (hi - lo) // (numbers[hi] - numbers[lo])
              if numbers[mid] == target:
                  while mid > 0 and numbers[mid - 1] == target:
                      mid -= 1
                  return mid
              if numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return -1
