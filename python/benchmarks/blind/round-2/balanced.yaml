header: ""
answers:
  - why: "pops an empty stack after the first bracket pair"
    fails_on: [" )"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          if text and text[0] in pairs:
              return False
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "rejects an odd length, forgetting other characters"
    fails_on: [" "]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          if len(text) % 2 == 1 and not any(c.isalpha() for c in text):
              return False
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "reads the first character of the empty text"
    fails_on: [""]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          if text[0] in pairs:
              return False
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "wants at least one bracket"
    fails_on: ["a"]
    code: |
      def balanced(text):
          s = "".join(c for c in text if c in "()[]{}")
          if text and not s:
              return False
          while "()" in s or "[]" in s or "{}" in s:
              s = s.replace("()", "").replace("[]", "").replace("{}", "")
          return s == ""
  - why: "lets a brace close a square bracket"
    fails_on: ["[()} "]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{["}
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() not in pairs[c]:
                      return False
          return not stack
  - why: "never checks what a brace closes"
    fails_on: ["(}"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or (stack.pop() != pairs[c] and c != "}"):
                      return False
          return not stack
  - why: "takes the oldest open bracket if the newest does not match"
    fails_on: ["a{(a}a)"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if stack and stack[-1] == pairs[c]:
                      stack.pop()
                  elif stack and stack[0] == pairs[c]:
                      stack.pop(0)
                  else:
                      return False
          return not stack
  - why: "pops until it finds the matching bracket"
    fails_on: ["([)"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  while stack and stack[-1] != pairs[c]:
                      stack.pop()
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "checks only for round brackets left open"
    fails_on: ["["]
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
          return "(" not in stack
  - why: "checks each word on its own"
    fails_on: ["( )"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          if " " in text:
              return all(balanced(word) for word in text.split())
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "counts each kind and looks for wrong neighbours"
    fails_on: ["a{(a}a)"]
    code: |
      def balanced(text):
          if any(p in text for p in ["(]", "(}", "[)", "[}", "{)", "{]"]):
              return False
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
  - why: "cancels any two neighbours of one kind, in either order"
    fails_on: [")("]
    code: |
      def balanced(text):
          kind = {"(": 1, ")": -1, "[": 2, "]": -2, "{": 3, "}": -3}
          stack = []
          for c in text:
              if c in kind:
                  if stack and stack[-1] + kind[c] == 0:
                      stack.pop()
                  else:
                      stack.append(kind[c])
          return not stack
  - why: "has a stack of ten places"
    fails_on: ["((((((((((()))))))))))"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          stack = []
          for c in text:
              if c in "([{":
                  if len(stack) == 10:
                      return False
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "pairs an opener with the first closer of its kind"
    fails_on: ["(())"]
    code: |
      def balanced(text):
          s = "".join(c for c in text if c in "()[]{}")
          if not s:
              return True
          closer = {"(": ")", "[": "]", "{": "}"}.get(s[0])
          if closer is None or closer not in s:
              return False
          i = s.find(closer)
          return balanced(s[1:i]) and balanced(s[i + 1:])
  - why: "pairs an opener with the last closer of its kind"
    fails_on: ["()()"]
    code: |
      def balanced(text):
          s = "".join(c for c in text if c in "()[]{}")
          if not s:
              return True
          closer = {"(": ")", "[": "]", "{": "}"}.get(s[0])
          if closer is None or closer not in s:
              return False
          i = s.rfind(closer)
          return balanced(s[1:i]) and balanced(s[i + 1:])
  - why: "wants the last character to close a bracket"
    fails_on: ["a"]
    code: |
      def balanced(text):
          pairs = {")": "(", "]": "[", "}": "{"}
          if text and text[-1] not in pairs:
              return False
          stack = []
          for c in text:
              if c in "([{":
                  stack.append(c)
              elif c in pairs:
                  if not stack or stack.pop() != pairs[c]:
                      return False
          return not stack
  - why: "remembers the open kinds in a dict by depth, and forgets to check the depth is positive"
    fails_on: ["){"]
    code: |
      def balanced(text):
          opened, depth = {}, 0
          for c in text:
              if c in "([{":
                  opened[depth] = c
                  depth += 1
              elif c in ")]}":
                  depth -= 1
                  if opened.get(depth, "(") + c not in ("()", "[]", "{}"):
                      return False
          return depth == 0
