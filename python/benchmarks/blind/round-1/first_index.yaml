header: ""
answers:
  - why: "returns whichever match it meets"
    fails_on: [[0, 0, 1], 0]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  return mid
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "never looks at a range of one"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo < hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  hi = mid - 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "starts with hi past the end"
    fails_on: [[], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers)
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
  - why: "goes right after a match"
    fails_on: [[3, 3], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          found = -1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  found = mid
                  lo = mid + 1
              elif numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return found
  - why: "takes index 0 for not found"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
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
          return found if found > 0 else -1
  - why: "steps back only once"
    fails_on: [[0, 0, 0, 1, 3], 0]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  if mid > 0 and numbers[mid - 1] == target:
                      mid -= 1
                  return mid
              if numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return -1
  - why: "steps back no further than index 1"
    fails_on: [[0, 0, 1], 0]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  while mid > 1 and numbers[mid - 1] == target:
                      mid -= 1
                  return mid
              if numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return -1
  - why: "steps back round the end of the list"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  while numbers[mid - 1] == target:
                      mid -= 1
                  return mid
              if numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return -1
  - why: "compares with is while stepping back"
    fails_on: [[-9, -6, -6, 3, 4], -6]
    code: |
      def first_index(numbers, target):
          lo, hi = 0, len(numbers) - 1
          while lo <= hi:
              mid = (lo + hi) // 2
              if numbers[mid] == target:
                  while mid > 0 and numbers[mid - 1] is target:
                      mid -= 1
                  return mid
              if numbers[mid] < target:
                  lo = mid + 1
              else:
                  hi = mid - 1
          return -1
  - why: "reads past the end for a large target"
    fails_on: [[2], 3]
    code: |
      def first_index(numbers, target):
          from bisect import bisect_left
          i = bisect_left(numbers, target)
          if numbers and numbers[i] == target:
              return i
          return -1
  - why: "rules out a target equal to the last number"
    fails_on: [[3], 3]
    code: |
      def first_index(numbers, target):
          if not numbers or target >= numbers[-1]:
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
  - why: "checks the range before checking for an empty list"
    fails_on: [[], 3]
    code: |
      def first_index(numbers, target):
          if target < numbers[0] or target > numbers[-1]:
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
  - why: "searches a copy without repeats"
    fails_on: [[0, 0, 2], 2]
    code: |
      def first_index(numbers, target):
          from bisect import bisect_left
          numbers = sorted(set(numbers))
          i = bisect_left(numbers, target)
          if i < len(numbers) and numbers[i] == target:
              return i
          return -1
  - why: "returns the last index as soon as it matches"
    fails_on: [[3, 3], 3]
    code: |
      def first_index(numbers, target):
          if numbers and numbers[-1] == target:
              return len(numbers) - 1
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
