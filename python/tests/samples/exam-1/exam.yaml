version: 1
title: Exam 1
collection: collection
seed: 4711
due: "2027-01-15 23:59 Europe/Prague"
late: {per_day: 1, floor: 1}
tasks:
  - {kata: doubling, points: 8, languages: [python]}
  - {kata: squaring, points: 7, groups: {small: {credit: share}}}
