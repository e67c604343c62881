#lang racket/base
(provide reset! (rename-out [sort passed-on]))
(define-syntax-rule (reset! x)
  (set! x 0)) ; <- mutation
(define (unused v)
  (vector-fill! v 0)) ; <- mutation
(module+ test (for ([x 2]) x))
