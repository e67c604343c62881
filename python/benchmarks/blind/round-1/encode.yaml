header: ""
answers:
  - why: "fails on the empty text"
    fails_on: [""]
    code: |
      def encode(text):
          out, last, n = "", text[0], 1
          for c in text[1:]:
              if c == last:
                  n += 1
              else:
                  out += last if n == 1 else str(n) + last
                  last, n = c, 1
          return out + (last if n == 1 else str(n) + last)
  - why: "deletes every digit 1 to drop counts of one"
    fails_on: ["AAAAAAAAAA"]
    code: |
      def encode(text):
          from itertools import groupby
          runs = [(c, len(list(g))) for c, g in groupby(text)]
          return "".join(str(n) + c for c, n in runs).replace("1", "")
  - why: "writes the count as one character"
    fails_on: ["AAAAAAAAAA"]
    code: |
      def encode(text):
          out = ""
          i = 0
          while i < len(text):
              j = i + 1
              while j < len(text) and text[j] == text[i]:
                  j += 1
              n = j - i
              out += (chr(48 + n) if n > 1 else "") + text[i]
              i = j
          return out
  - why: "cuts runs at nine"
    fails_on: ["AAAAAAAAAA"]
    code: |
      def encode(text):
          out = ""
          i = 0
          while i < len(text):
              j = i + 1
              while j < len(text) and text[j] == text[i] and j - i < 9:
                  j += 1
              n = j - i
              out += (str(n) if n > 1 else "") + text[i]
              i = j
          return out
  - why: "strips the text first"
    fails_on: [" "]
    code: |
      def encode(text):
          from itertools import groupby
          runs = [(c, len(list(g))) for c, g in groupby(text.strip())]
          return "".join(c if n == 1 else str(n) + c for c, n in runs)
  - why: "ignores case within a run"
    fails_on: ["Aa"]
    code: |
      def encode(text):
          out = ""
          i = 0
          while i < len(text):
              j = i + 1
              while j < len(text) and text[j].lower() == text[i].lower():
                  j += 1
              n = j - i
              out += (str(n) if n > 1 else "") + text[i]
              i = j
          return out
  - why: "encodes only word characters"
    fails_on: ["  "]
    code: |
      def encode(text):
          import re
          return re.sub(r"(\w)\1+", lambda m: str(len(m[0])) + m[1], text)
  - why: "encodes only lower-case letters"
    fails_on: ["AA"]
    code: |
      def encode(text):
          import re
          return re.sub(r"([a-z ])\1+", lambda m: str(len(m[0])) + m[1], text)
  - why: "uses a space to mark the end"
    fails_on: [" "]
    code: |
      def encode(text):
          if not text:
              return ""
          out, last, n = "", text[0], 1
          for c in text[1:] + " ":
              if c == last:
                  n += 1
              else:
                  out += last if n == 1 else str(n) + last
                  last, n = c, 1
          return out
  - why: "keeps the text unless the code is shorter"
    fails_on: ["bb"]
    code: |
      def encode(text):
          out = ""
          i = 0
          while i < len(text):
              j = i + 1
              while j < len(text) and text[j] == text[i]:
                  j += 1
              n = j - i
              out += (str(n) if n > 1 else "") + text[i]
              i = j
          return out if len(out) < len(text) else text
  - why: "returns nothing for one character"
    fails_on: [" "]
    code: |
      def encode(text):
          if len(text) <= 1:
              return ""
          out, last, n = "", text[0], 1
          for c in text[1:]:
              if c == last:
                  n += 1
              else:
                  out += last if n == 1 else str(n) + last
                  last, n = c, 1
          return out + (last if n == 1 else str(n) + last)
  - why: "counts a repeated character over the whole text"
    fails_on: ["aaba"]
    code: |
      def encode(text):
          from itertools import groupby
          runs = [(c, len(list(g))) for c, g in groupby(text)]
          return "".join(c if n == 1 else str(text.count(c)) + c for c, n in runs)
  - why: "replaces each run everywhere, also inside longer runs"
    fails_on: ["bb  bbb"]
    code: |
      def encode(text):
          from itertools import groupby
          runs = [(c, len(list(g))) for c, g in groupby(text)]
          for c, n in runs:
              if n > 1:
                  text = text.replace(c * n, str(n) + c)
          return text
  - why: "compares the first character with the last"
    fails_on: [" "]
    code: |
      def encode(text):
          out, n = "", 1
          for i, c in enumerate(text):
              n = n + 1 if c == text[i - 1] else 1
              if i + 1 == len(text) or text[i + 1] != c:
                  out += c if n == 1 else str(n) + c
          return out
  - why: "treats a blank text as empty"
    fails_on: [" "]
    code: |
      def encode(text):
          if not text.strip():
              return ""
          out, last, n = "", text[0], 1
          for c in text[1:]:
              if c == last:
                  n += 1
              else:
                  out += last if n == 1 else str(n) + last
                  last, n = c, 1
          return out + (last if n == 1 else str(n) + last)
