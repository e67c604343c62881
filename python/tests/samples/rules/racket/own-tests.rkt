#lang racket/base
(require racket/set)
(define (shuffled xs) (for/list ([x (sort xs <)]) x))
