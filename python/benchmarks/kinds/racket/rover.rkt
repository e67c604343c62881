#lang racket
(require "compass.rkt")
(provide driver undo)

(define (turned heading turn)
  (string-ref "NESW" (modulo (+ (index-of (string->list "NESW") heading) turn) 4)))

(define (obey command now)
  (match-define (pose x y heading) now)
  (match-define (list dx dy) (ahead heading))
  (case command
    [(#\F) (pose (+ x dx) (+ y dy) heading)]
    [(#\B) (pose (- x dx) (- y dy) heading)]
    [(#\L) (pose x y (turned heading -1))]
    [(#\R) (pose x y (turned heading 1))]))

(define ((driver reach) commands)
  (for/fold ([now (pose 0 0 #\N)]) ([command commands] #:break (not now))
    (define next (obey command now))
    (and (<= (max (abs (pose-x next)) (abs (pose-y next))) reach) next)))

(define (undo command)
  (case command [(#\F) #\B] [(#\B) #\F] [(#\L) #\R] [(#\R) #\L]))
