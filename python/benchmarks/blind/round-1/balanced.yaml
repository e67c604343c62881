header: ""
answers:
  - why: "counts each kind on its own"
    fails_on: ["a{(a}a)"]
    code: |
      def balanced(text):
          for a, b in ["()", "[]", "{}"]:
              depth = 0
              for c in text:
                  if c == a:
                      depth += 1
                  elif c == b:
                      depth -= 1
                  if depth < 0:
                      return False
              if depth != 0:
                  return False
          return True
  - why: "only compares counts"
    fails_on: [")("]
    code: |
      def balanced(text):
          return all(text.count(a) == text.count(b) for a, b in ["()", "[]", "{}"])
  - why: "ignores a closer when nothing is open"
    fails_on: ["]"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if stack and stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "rejects the empty text"
    fails_on: [""]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          if not text:
              return False
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "rejects a single character"
    fails_on: ["a"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          if len(text) == 1:
              return False
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "forgets braces"
    fails_on: ["}"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "["}
          stack = []
          for c in text:
              if c in "([":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "matches a closer with any open bracket of its kind"
    fails_on: ["a{(a}a)"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if pairs[c] not in stack:
                      return False
                  stack.remove(pairs[c])
          return not stack
  - why: "accepts as soon as the stack empties"
    fails_on: ["{}{"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
                  if not stack:
                      return True
          return not stack
  - why: "skips a closer of the wrong kind"
    fails_on: ["(})"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack:
                      return False
                  if stack[-1] == pairs[c]:
                      stack.pop()
          return not stack
  - why: "removes pairs in three passes only"
    fails_on: ["(((())))"]
    code: |
      def balanced(text):
          s = "".join(c for c in text if c in "()[]{}")
          for _ in range(3):
              s = s.replace("()", "").replace("[]", "").replace("{}", "")
          return s == ""
  - why: "leaves braces out of the loop condition"
    fails_on: ["{}"]
    code: |
      def balanced(text):
          s = "".join(c for c in text if c in "()[]{}")
          while "()" in s or "[]" in s:
              s = s.replace("()", "").replace("[]", "").replace("{}", "")
          return s == ""
  - why: "expects the brackets to mirror each other"
    fails_on: ["()[]"]
    code: |
      def balanced(text):
          s = [c for c in text if c in "()[]{}"]
          while s:
              if len(s) < 2 or s.pop(0) + s.pop() not in ("()", "[]", "{}"):
                  return False
          return True
  - why: "forgets to drop spaces"
    fails_on: [" "]
    code: |
      def balanced(text):
          s = "".join(c for c in text if c not in "abc+")
          while "()" in s or "[]" in s or "{}" in s:
              s = s.replace("()", "").replace("[]", "").replace("{}", "")
          return s == ""
  - why: "tests the depth only at the end"
    fails_on: [")("]
    code: |
      def balanced(text):
          for a, b in ["()", "[]", "{}"]:
              depth = 0
              for c in text:
                  if c == a:
                      depth += 1
                  elif c == b:
                      depth -= 1
              if depth != 0:
                  return False
          return True
