header: ""
answers:
  - why: "returns None for the empty text"
    fails_on: [""]
    code: |
      def encode(text):
          if not text:
              return None
          out, last, n = "", text[0], 1
          for c in text[1:]:
              if c == last:
                  n += 1
              else:
                  out += last if n == 1 else str(n) + last
                  last, n = c, 1
          return out + (last if n == 1 else str(n) + last)
  - why: "keeps the last digit of a count only"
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
              out += (str(n % 10) if n > 1 else "") + text[i]
              i = j
          return out
  - why: "leaves out any count that starts with 1"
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
              out += (str(n) if str(n)[0] != "1" else "") + text[i]
              i = j
          return out
  - why: "drops a 1 before any letter, also in 11 and 21"
    fails_on: ["           "]
    code: |
      def encode(text):
          from itertools import groupby
          runs = [(c, len(list(g))) for c, g in groupby(text)]
          import re
          return re.sub(r"1(\D)", r"\1", "".join(str(n) + c for c, n in runs))
  - why: "builds backwards and reverses the digits too"
    fails_on: ["AAAAAAAAAA"]
    code: |
      def encode(text):
          from itertools import groupby
          runs = [(c, len(list(g))) for c, g in groupby(text)]
          return "".join(c if n == 1 else c + str(n) for c, n in reversed(runs))[::-1]
  - why: "has no room for a count of three digits"
    fails_on: ["aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"]
    code: |
      def encode(text):
          out = ""
          i = 0
          while i < len(text):
              j = i + 1
              while j < len(text) and text[j] == text[i]:
                  j += 1
              n = j - i
              out += ((str(n) if n < 10 else "0123456789"[n // 10] + str(n % 10)) if n > 1 else "") + text[i]
              i = j
          return out
  - why: "strips the end of the result"
    fails_on: [" "]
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
          return out.rstrip()
  - why: "encodes word by word after split"
    fails_on: [" "]
    code: |
      def encode(text):
          import re
          text = " ".join(text.split())
          return re.sub(r"(.)\1+", lambda m: str(len(m[0])) + m[1], text)
  - why: "matches runs without regard to case"
    fails_on: ["Aa"]
    code: |
      def encode(text):
          import re
          return re.sub(r"(.)\1+", lambda m: str(len(m[0])) + m[1], text, flags=re.I)
  - why: "passes a flag as the count, so two runs are encoded"
    fails_on: ["  AAzza"]
    code: |
      def encode(text):
          import re
          return re.sub(r"(.)\1+", lambda m: str(len(m[0])) + m[1], text, re.I)
  - why: "returns texts of two characters unchanged"
    fails_on: ["bb"]
    code: |
      def encode(text):
          if len(text) <= 2:
              return text
          out = ""
          i = 0
          while i < len(text):
              j = i + 1
              while j < len(text) and text[j] == text[i]:
                  j += 1
              n = j - i
              out += (str(n) if n > 1 else "") + text[i]
              i = j
          return out
  - why: "starts with a space as the previous character and writes it for the empty text"
    fails_on: [""]
    code: |
      def encode(text):
          out, last, n = "", " ", 0
          for c in text:
              if c == last:
                  n += 1
              else:
                  out += last * n if n < 2 else str(n) + last
                  last, n = c, 1
          return out + (last if n == 1 else str(n) + last)
  - why: "keeps the runs in a dict, so a later run overwrites the count"
    fails_on: ["bb  bbb"]
    code: |
      def encode(text):
          from itertools import groupby
          runs = [(c, len(list(g))) for c, g in groupby(text)]
          length = {c: n for c, n in runs if n > 1}
          return "".join(c if n == 1 else str(length[c]) + c for c, n in runs)
  - why: "finds the last run by value, not by position"
    fails_on: [" bb "]
    code: |
      def encode(text):
          from itertools import groupby
          runs = [(c, len(list(g))) for c, g in groupby(text)]
          out = ""
          for c, n in runs:
              out += c if n == 1 else str(n) + c
              if (c, n) == runs[-1]:
                  break
          return out
  - why: "takes a text with equal ends for one run"
    fails_on: ["aaba"]
    code: |
      def encode(text):
          if len(text) > 1 and text[0] == text[-1]:
              return str(len(text)) + text[0]
          out = ""
          i = 0
          while i < len(text):
              j = i + 1
              while j < len(text) and text[j] == text[i]:
                  j += 1
              n = j - i
              out += (str(n) if n > 1 else "") + text[i]
              i = j
          return out
  - why: "gives a single character its count in the one-run shortcut"
    fails_on: [" "]
    code: |
      def encode(text):
          if len(set(text)) == 1:
              return str(len(text)) + text[0]
          out = ""
          i = 0
          while i < len(text):
              j = i + 1
              while j < len(text) and text[j] == text[i]:
                  j += 1
              n = j - i
              out += (str(n) if n > 1 else "") + text[i]
              i = j
          return out
