#lang racket
(provide count-down (contract-out [checked-down (-> any/c any/c)]))
(define (count-down n) (or (zero? n) (count-down (sub1 n))))
(define (checked-down n) (or (zero? n) (checked-down (sub1 n))))
