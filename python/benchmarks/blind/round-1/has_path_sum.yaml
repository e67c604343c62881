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
  - why: "ends a path at any empty subtree"
    fails_on: ["Empty", 0]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return total == 0
          rest = total - tree.value
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "takes a node with one child for a leaf"
    fails_on: [{"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}}}, 4]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.left == Empty() or tree.right == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "accepts a path that stops early"
    fails_on: [{"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}, 3]
    code: |
      def has_path_sum(tree, total):
          todo = [(tree, 0)] if isinstance(tree, Node) else []
          while todo:
              t, s = todo.pop()
              s += t.value
              kids = [k for k in (t.left, t.right) if isinstance(k, Node)]
              if s == total:
                  return True
              for k in kids:
                  todo.append((k, s))
          return False
  - why: "gives up once the total is passed"
    fails_on: [{"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": -1, "left": "Empty", "right": "Empty"}}}}, 1]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if rest < 0:
              return False
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "gives up once nothing is left"
    fails_on: [{"Node": {"value": 0, "left": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, 0]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          if rest == 0:
              return False
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "gives the empty tree a path of 0"
    fails_on: ["Empty", 0]
    code: |
      def has_path_sum(tree, total):
          def sums(t):
              if isinstance(t, Empty):
                  return []
              below = sums(t.left) + sums(t.right)
              return [t.value + s for s in below or [0]]
          return total in (sums(tree) or [0])
  - why: "fails on the empty tree"
    fails_on: ["Empty", 0]
    code: |
      def has_path_sum(tree, total):
          todo = [(tree, 0)]
          while todo:
              t, s = todo.pop()
              s += t.value
              kids = [k for k in (t.left, t.right) if isinstance(k, Node)]
              if not kids and s == total:
                  return True
              for k in kids:
                  todo.append((k, s))
          return False
  - why: "looks right only when there is no left subtree"
    fails_on: [{"Node": {"value": 4, "left": {"Node": {"value": 7, "left": "Empty", "right": "Empty"}}, "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}, 7]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          if isinstance(tree.left, Node):
              return has_path_sum(tree.left, rest)
          return has_path_sum(tree.right, rest)
  - why: "forgets to take the rest on the right"
    fails_on: [{"Node": {"value": 2, "left": "Empty", "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}, 0]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty):
              return False
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, total)
  - why: "compares sums with is"
    fails_on: [{"Node": {"value": 999, "left": "Empty", "right": "Empty"}}, 999]
    code: |
      def has_path_sum(tree, total):
          todo = [(tree, 0)] if isinstance(tree, Node) else []
          while todo:
              t, s = todo.pop()
              s += t.value
              kids = [k for k in (t.left, t.right) if isinstance(k, Node)]
              if not kids and s is total:
                  return True
              for k in kids:
                  todo.append((k, s))
          return False
  - why: "keeps only the smallest and largest sums"
    fails_on: [{"Node": {"value": 3, "left": {"Node": {"value": 3, "left": {"Node": {"value": 8, "left": {"Node": {"value": 6, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}, "right": {"Node": {"value": 5, "left": "Empty", "right": "Empty"}}}}, 9]
    code: |
      def has_path_sum(tree, total):
          def sums(t):
              if isinstance(t, Empty):
                  return []
              below = sums(t.left) + sums(t.right)
              if below:
                  below = [min(below), max(below)]
              return [t.value + s for s in below or [0]]
          return total in sums(tree)
  - why: "forgets to backtrack from an inner node"
    fails_on: [{"Node": {"value": 0, "left": {"Node": {"value": 2, "left": {"Node": {"value": 2, "left": "Empty", "right": "Empty"}}, "right": "Empty"}}, "right": {"Node": {"value": 0, "left": "Empty", "right": "Empty"}}}}, 0]
    code: |
      def has_path_sum(tree, total):
          path = []
          def go(t):
              if isinstance(t, Empty):
                  return False
              path.append(t.value)
              if t.left == t.right == Empty():
                  found = sum(path) == total
                  path.pop()
              else:
                  found = go(t.left) or go(t.right)
              return found
          return go(tree)
  - why: "keeps the path as a set"
    fails_on: [{"Node": {"value": 3, "left": "Empty", "right": {"Node": {"value": 3, "left": "Empty", "right": "Empty"}}}}, 3]
    code: |
      def has_path_sum(tree, total):
          path = []
          def go(t):
              if isinstance(t, Empty):
                  return False
              path.append(t.value)
              if t.left == t.right == Empty():
                  found = sum(set(path)) == total
              else:
                  found = go(t.left) or go(t.right)
              path.pop()
              return found
          return go(tree)
  - why: "takes a node holding 0 for empty"
    fails_on: [{"Node": {"value": 0, "left": "Empty", "right": "Empty"}}, 0]
    code: |
      def has_path_sum(tree, total):
          if isinstance(tree, Empty) or not tree.value:
              return False
          rest = total - tree.value
          if tree.left == Empty() and tree.right == Empty():
              return rest == 0
          return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
  - why: "takes equal subtrees for a leaf"
    fails_on: [{"Node": {"value": 2, "left": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}, "right": {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}}}, 2]
    code: |
      def has_path_sum(tree, total):
          path = []
          def go(t):
              if isinstance(t, Empty):
                  return False
              path.append(t.value)
              if t.left == t.right:
                  found = sum(path) == total
              else:
                  found = go(t.left) or go(t.right)
              path.pop()
              return found
          return go(tree)
