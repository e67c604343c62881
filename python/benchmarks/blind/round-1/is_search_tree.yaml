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
  - why: "compares a node only with its children"
    fails_on: [{"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 4, "left": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          if isinstance(tree, Empty):
              return True
          if isinstance(tree.left, Node) and tree.left.value >= tree.value:
              return False
          if isinstance(tree.right, Node) and tree.right.value <= tree.value:
              return False
          return is_search_tree(tree.left) and is_search_tree(tree.right)
  - why: "allows equal values"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo <= t.value <= hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, -1001, 1001)
  - why: "allows an equal value on the right"
    fails_on: [{"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": 2, "left": "Empty", "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo <= t.value < hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, -1001, 1001)
  - why: "uses the allowed extremes as open bounds"
    fails_on: [{"Node": {"value": 1000, "left": "Empty", "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo < t.value < hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, -1000, 1000)
  - why: "starts the lower bound at 0"
    fails_on: [{"Node": {"value": 0, "left": "Empty", "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo < t.value < hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, 0, 1001)
  - why: "forgets the lower bound on going left"
    fails_on: [{"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 4, "left": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo < t.value < hi:
                  return False
              return ok(t.left, -1001, t.value) and ok(t.right, t.value, hi)
          return ok(tree, -1001, 1001)
  - why: "takes a lower bound of 0 for none"
    fails_on: [{"Node": {"value": 0, "left": "Empty", "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if lo and t.value <= lo:
                  return False
              if hi is not None and t.value >= hi:
                  return False
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, None, None)
  - why: "takes a previous value of 0 for none"
    fails_on: [{"Node": {"value": 0, "left": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          stack, last = [], None
          while stack or isinstance(tree, Node):
              while isinstance(tree, Node):
                  stack.append(tree)
                  tree = tree.left
              tree = stack.pop()
              if last and tree.value <= last:
                  return False
              last = tree.value
              tree = tree.right
          return True
  - why: "leaves out the last pair in order"
    fails_on: [{"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          def walk(t):
              return [] if isinstance(t, Empty) else walk(t.left) + [t.value] + walk(t.right)
          xs = walk(tree)
          return all(xs[i] < xs[i + 1] for i in range(len(xs) - 2))
  - why: "checks only the root against its subtrees"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 1, "left": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, "right": "Empty"}}]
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
          return True
  - why: "needs only one subtree to be in order"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 1, "left": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, "right": "Empty"}}]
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
          return is_search_tree(tree.left) or is_search_tree(tree.right)
  - why: "rejects the empty tree"
    fails_on: ["Empty"]
    code: |
      def is_search_tree(tree):
          def walk(t):
              return [] if isinstance(t, Empty) else walk(t.left) + [t.value] + walk(t.right)
          xs = walk(tree)
          return len(xs) > 0 and all(xs[i] < xs[i + 1] for i in range(len(xs) - 1))
  - why: "takes 0 as the largest value of an empty left subtree"
    fails_on: [{"Node": {"value": 0, "left": "Empty", "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def values(t):
              return [] if isinstance(t, Empty) else [t.value] + values(t.left) + values(t.right)
          if isinstance(tree, Empty):
              return True
          left, right = values(tree.left), values(tree.right)
          if max(left, default=0) >= tree.value:
              return False
          if right and min(right) <= tree.value:
              return False
          return is_search_tree(tree.left) and is_search_tree(tree.right)
  - why: "stops at a node with one child"
    fails_on: [{"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo < t.value < hi:
                  return False
              if isinstance(t.left, Empty) or isinstance(t.right, Empty):
                  return True
              return ok(t.left, lo, t.value) and ok(t.right, t.value, hi)
          return ok(tree, -1001, 1001)
  - why: "narrows the bounds by one and also compares strictly"
    fails_on: [{"Node": {"value": 1, "left": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}]
    code: |
      def is_search_tree(tree):
          def ok(t, lo, hi):
              if isinstance(t, Empty):
                  return True
              if not lo < t.value < hi:
                  return False
              return ok(t.left, lo, t.value - 1) and ok(t.right, t.value + 1, hi)
          return ok(tree, -1001, 1001)
