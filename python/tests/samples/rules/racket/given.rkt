#lang racket/base
(require racket/set)
(provide arrange tidy! given-swap shortcut walk (struct-out slot))
(struct slot (item) #:mutable)
(define (arrange xs) (sort xs <))
(define (tidy! xs) (for ([x xs]) (set! xs x)))
(define-syntax-rule (given-swap x) (set! x 0))
(define (shortcut xs) xs)
(define (walk xs) (and (pair? xs) (walk (cdr xs))))
