version: 1
title: Exam 1
collection: /course/collection
seed: 4711
due: 2027-01-15 23:59 Europe/Prague
late:
  per_day: 1.0
  floor: 1.0
tasks:
- version: 1
  seed: 4711
  groups: {}
  limits:
    memory_mb: 512
    processes: 64
    output_mb: 8
    file_mb: 16
  deductions: {}
  growth:
    points: 0
    max_exponent: 1.5
  combine: best
  languages:
  - python
  kata: doubling
  points: 8.0
- version: 1
  seed: 4711
  groups:
    small:
      credit: share
  limits:
    memory_mb: 512
    processes: 64
    output_mb: 8
    file_mb: 16
  deductions: {}
  growth:
    points: 0
    max_exponent: 1.5
  combine: best
  languages: []
  kata: squaring
  points: 7.0
