version: 1
students:
  1: {file: a.py, waive: [file-name], extension_days: 1, tasks: {squaring: {mark: 5}}}
  "2": {mark: 7,5, late_days: 1, comment: Agreed at the appeal.}
