header: |
  from dataclasses import dataclass


  @dataclass
  class Empty:
      pass


  @dataclass
  class Node:
      value: int
      left: "Empty | Node"
      right: "Empty | Node"
answers:
  - why: "allows an equal value on the left"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo < t.value <= hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, -1001, 1001)
  - why: "forgets the upper bound on going right"
    fails_on: [{"Node": {"value": 6, "left": {"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 6, "left": "Empty", "right": "Empty"}}}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo < t.value < hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, 1001)
          return ok(tree, -1001, 1001)
  - why: "starts the previous value at -1"
    fails_on: [{"Node": {"value": -1, "left": "Empty", "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          stack, last = [], -1
          while stack or isinstance(tree, Node):
              while isinstance(tree, Node):
                  stack.append(tree)
                  tree = tree.left
              tree = stack.pop()
              if tree.value <= last:
                  return False
              last = tree.value
              tree = tree.right
          return True
  - why: "takes an upper bound of 0 for none"
    fails_on: [{"Node": {"value": 0, "left": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if lo is not None and t.value <= lo:
                  return False
              if hi and t.value >= hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, None, None)
  - why: "checks the upper bound only when there is no lower one"
    fails_on: [{"Node": {"value": 6, "left": {"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 6, "left": "Empty", "right": "Empty"}}}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if lo is not None and t.value <= lo:
                  return False
              if lo is None and hi is not None and t.value >= hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, None, None)
  - why: "leaves out the first pair in order"
    fails_on: [{"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          def walk(t):
              return [] if isinstance(t, Empty) else walk(t.left) + [t.value] + walk(t.right)
          xs = walk(tree)
          return all(xs[i] < xs[i + 1] for i in range(1, len(xs) - 1))
  - why: "compares pairs two at a time"
    fails_on: [{"Node": {"value": 0, "left": {"Node": {"value": 3, "left": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def walk(t):
              return [] if isinstance(t, Empty) else walk(t.left) + [t.value] + walk(t.right)
          xs = walk(tree)
          return all(xs[i] < xs[i + 1] for i in range(0, len(xs) - 1, 2))
  - why: "drops zeros when flattening"
    fails_on: [{"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          def walk(t):
              return [] if isinstance(t, Empty) else walk(t.left) + [t.value] + walk(t.right)
          xs = [x for x in walk(tree) if x]
          return all(xs[i] < xs[i + 1] for i in range(len(xs) - 1))
  - why: "fails on the empty tree"
    fails_on: ["Empty"]
    code: |
      def is_search_tree(tree):
          def walk(t):
              return [] if isinstance(t, Empty) else walk(t.left) + [t.value] + walk(t.right)
          xs = walk(tree)
          last = xs[0]
          for x in xs[1:]:
              if x <= last:
                  return False
              last = x
          return True
  - why: "checks the right child only when there is no left one"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 2, "left": "Empty", "right": "Empty"}}, "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          if isinstance(tree, Empty):
              return True
          if isinstance(tree.left, Node) and tree.left.value >= tree.value:
              return False
          elif isinstance(tree.left, Empty) and isinstance(tree.right, Node) and tree.right.value <= tree.value:
              return False
          return is_search_tree(tree.left) and is_search_tree(tree.right)
  - why: "never descends on the right"
    fails_on: [{"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}}}]
    code: |
      def is_search_tree(tree):
          def values(t):
              return [] if isinstance(t, Empty) else [t.value] + values(t.left) + values(t.right)
          if isinstance(tree, Empty):
              return True
          left, right = values(tree.left), values(tree.right)
          if left and max(left) >= tree.value:
              return False
          if right and min(right) <= tree.value:
              return False
          return is_search_tree(tree.left)
  - why: "is strict against children but allows equal values further down"
    fails_on: [{"Node": {"value": 6, "left": {"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 6, "left": "Empty", "right": "Empty"}}}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def values(t):
              return [] if isinstance(t, Empty) else [t.value] + values(t.left) + values(t.right)
          if isinstance(tree, Empty):
              return True
          left, right = values(tree.left), values(tree.right)
          if left and (max(left) > tree.value or left[0] == tree.value):
              return False
          if right and (min(right) < tree.value or right[0] == tree.value):
              return False
          return is_search_tree(tree.left) and is_search_tree(tree.right)
  - why: "looks at children and grandchildren only"
    fails_on: [{"Node": {"value": 5, "left": {"Node": {"value": 1, "left": "Empty", "right": {"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": 9, "left": "Empty", "right": "Empty"}}}}}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def values(t, depth=2):
              return [] if isinstance(t, Empty) or depth == 0 else [t.value] + values(t.left, depth - 1) + values(t.right, depth - 1)
          if isinstance(tree, Empty):
              return True
          left, right = values(tree.left), values(tree.right)
          if left and max(left) >= tree.value:
              return False
          if right and min(right) <= tree.value:
              return False
          return is_search_tree(tree.left) and is_search_tree(tree.right)
  - why: "takes the largest of the right subtree in place of the smallest"
    fails_on: [{"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 4, "left": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          def values(t):
              return [] if isinstance(t, Empty) else [t.value] + values(t.left) + values(t.right)
          if isinstance(tree, Empty):
              return True
          left, right = values(tree.left), values(tree.right)
          if left and max(left) >= tree.value:
              return False
          if right and max(right) <= tree.value:
              return False
          return is_search_tree(tree.left) and is_search_tree(tree.right)
  - why: "checks that every value can be found, and so misses repeats"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def find(t, x):
              if isinstance(t, Empty):
                  return False
              return t.value == x or find(t.left if x < t.value else t.right, x)
          def ok(t):
              return isinstance(t, Empty) or (find(tree, t.value) and ok(t.left) and ok(t.right))
          return ok(tree)
  - why: "spots repeats with is"
    fails_on: [{"Node": {"value": -8, "left": "Empty", "right": {"Node": {"value": -8, "left": "Empty", "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          stack, last = [], None
          while stack or isinstance(tree, Node):
              while isinstance(tree, Node):
                  stack.append(tree)
                  tree = tree.left
              tree = stack.pop()
              if last is not None and (tree.value < last or tree.value is last):
                  return False
              last = tree.value
              tree = tree.right
          return True
