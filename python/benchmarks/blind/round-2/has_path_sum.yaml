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
  - why: "rejects a total of 0"
    fails_on: [{"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, 0]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty) or not total:
              return False
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "rejects a negative total at the start only"
    fails_on: [{"Node": {"value": -1, "left": "Empty", "right": "Empty"}}, -1]
    code: |
      def has_path_sum(tree, total):
          def sums(t):
              if isinstance(t, Empty):
                  return []
              below = sums(t.left) + sums(t.right)
              return [t.value + s for s in below or [0]]
          return total >= 0 and total in sums(tree)
  - why: "takes a node without a left child for a leaf"
    fails_on: [{"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}}}, 4]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.left == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "takes a node without a right child for a leaf"
    fails_on: [{"Node": {"value": 1, "left": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, 1]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.right == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "prunes a child whose value is above the total"
    fails_on: [{"Node": {"value": -4, "left": {"Node": {"value": 4, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, 0]
    code: |
      def has_path_sum(tree, total):
          todo = [(tree, 0)] if isinstance(tree, Node) else []
          while todo:
              t, s = todo.pop()
              s += t.value
              kids = [k for k in (t.left, t.right) if isinstance(k, Node)]
              if not kids and s == total:
                  return True
              for k in kids:
                  if k.value <= total:
                      todo.append((k, s))
          return False
  - why: "accepts when the root alone equals the total"
    fails_on: [{"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}, 3]
    code: |
      def has_path_sum(tree, total):
          def sums(t):
              if isinstance(t, Empty):
                  return []
              below = sums(t.left) + sums(t.right)
              return [t.value + s for s in below or [0]]
          if isinstance(tree, Node) and tree.value == total:
              return True
          return total in sums(tree)
  - why: "combines the two sides with exclusive or"
    fails_on: [{"Node": {"value": 1, "left": {"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}, "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}, 4]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) != has_path_sum(tree.right, rest)
  - why: "skips a node whose value it has seen before"
    fails_on: [{"Node": {"value": 0, "left": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, 0]
    code: |
      def has_path_sum(tree, total):
          todo = [(tree, 0)] if isinstance(tree, Node) else []
          seen = set()
          while todo:
              t, s = todo.pop()
              if t.value in seen:
                  continue
              seen.add(t.value)
              s += t.value
              kids = [k for k in (t.left, t.right) if isinstance(k, Node)]
              if not kids and s == total:
                  return True
              for k in kids:
                  todo.append((k, s))
          return False
  - why: "skips a running sum that it has seen before"
    fails_on: [{"Node": {"value": 0, "left": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, 0]
    code: |
      def has_path_sum(tree, total):
          todo = [(tree, 0)] if isinstance(tree, Node) else []
          seen = set()
          while todo:
              t, s = todo.pop()
              s += t.value
              if s in seen:
                  continue
              seen.add(s)
              kids = [k for k in (t.left, t.right) if isinstance(k, Node)]
              if not kids and s == total:
                  return True
              for k in kids:
                  todo.append((k, s))
          return False
  - why: "lets a path skip a node on going left"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 2, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, 2]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest) or has_path_sum(tree.left, total)
  - why: "lets one child overwrite the verdict of the other"
    fails_on: [{"Node": {"value": 4, "left": {"Node": {"value": 7, "left": "Empty", "right": "Empty"}}, "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}, 7]
    code: |
      def has_path_sum(tree, total):
          def go(t, rest):
              found = False
              kids = [k for k in (t.right, t.left) if isinstance(k, Node)]
              for k in kids:
                  found = go(k, rest - t.value)
              return found if kids else rest == t.value
          return isinstance(tree, Node) and go(tree, total)
  - why: "drops partial sums of 0"
    fails_on: [{"Node": {"value": -1, "left": {"Node": {"value": -1000, "left": "Empty", "right": "Empty"}}, "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}, -1]
    code: |
      def has_path_sum(tree, total):
          def sums(t):
              if isinstance(t, Empty):
                  return []
              below = sums(t.left) + sums(t.right)
              return [t.value + s for s in [b for b in below if b] or [0]]
          return total in sums(tree)
  - why: "compares absolute values"
    fails_on: [{"Node": {"value": -1, "left": "Empty", "right": "Empty"}}, 1]
    code: |
      def has_path_sum(tree, total):
          def sums(t):
              if isinstance(t, Empty):
                  return []
              below = sums(t.left) + sums(t.right)
              return [t.value + s for s in below or [0]]
          return abs(total) in map(abs, sums(tree))
  - why: "misses a tree of one node"
    fails_on: [{"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, 0]
    code: |
      def has_path_sum(tree, total):
          def sums(t):
              if isinstance(t, Empty):
                  return []
              below = sums(t.left) + sums(t.right)
              return [t.value + s for s in below or [0]]
          if isinstance(tree, Empty) or tree.left == tree.right == Empty():
              return False
          return total in sums(tree)
  - why: "commits to a left child that equals the rest"
    fails_on: [{"Node": {"value": -1, "left": {"Node": {"value": 1, "left": "Empty", "right": {"Node": {"value": -2, "left": "Empty", "right": "Empty"}}}}, "right": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}}}, 0]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          if isinstance(tree.left, Node) and tree.left.value == rest:
              return has_path_sum(tree.left, rest)
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "zips the sums of the two sides and loses the surplus"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 3, "left": {"Node": {"value": 8, "left": {"Node": {"value": 6, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}, "right": {"Node": {"value": 5, "left": "Empty", "right": "Empty"}}}}, 9]
    code: |
      def has_path_sum(tree, total):
          def sums(t):
              if isinstance(t, Empty):
                  return []
              a, b = sums(t.left), sums(t.right)
              below = [s for pair in zip(a, b) for s in pair] or a + b
              return [t.value + s for s in below or [0]]
          return total in sums(tree)
  - why: "returns None for the empty tree"
    fails_on: ["Empty", 0]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return None
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          return bool(has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest))
