#lang racket
;; Mentions set!, (sort xs <), (eval x) and (for ([x xs]) x).
(require (only-in racket/base [sort order] [set! assign] [for/list collect])
         (prefix-in l: racket/list) ; <- imports
         (only-in srfi/1 [filter keep] append!) ; <- imports
         (lib "racket/string.rkt") ; <- imports
         (for-syntax racket/syntax)
         rackunit
         racket/random
         "helper.rkt"
         "given.rkt")
(provide f)

(define (f xs) (length xs))

(struct cell (value) #:mutable)
(struct edge (start end) #:transparent)
(define (set-edge-start! e start) (edge start (edge-end e)))
(define (go! x) x)
(define (set-first! xs #:to [to 1]) (cons to (cdr xs)))

(define (innocent xs)
  #;(set! xs 1)
  #| (sort xs <) |#
  (list "(set! x 1)" '(set! x (sort xs)) `(eval ,xs) #'(for () 1) 'vector-set!
        (go! 1) (set-first! xs) (set-edge-start! (edge 1 2) 3) (cell 1) (arrange xs) (filter xs)
        (given-swap xs) (tidy! xs)
        (match xs [(list a ...) a] [_ 0])
        (let loop ([n 1]) (if (zero? n) 0 (loop 0)))
        (letrec ([a (λ () b)] [b 1]) (a))
        (force (delay 1))
        (case 1 [(set! sort) 1] [else 2])
        (for-each void xs)
        (hash-set (hash) 1 2)))

(define (shadowing sort xs)
  (define (eval x) x)
  (let ([set! list] [for list] [vector-set! list])
    (list (sort xs) (eval 1) (set! xs 1) (for 1) (vector-set! 1))))

(define/contract (with-contract x #:by [by 1]) (->* (any/c) (#:by any/c) any/c) (cons x by))

(define-syntax-rule (bump! x)
  (set! x (add1 x))) ; <- mutation
(define-syntax-rule (never-used x) (set! x 0))
(define-syntax (at-compile-time form) (datum->syntax form 1))

(define (changes x v h c)
  (set! x 1) ; <- mutation
  (assign x 1) ; <- mutation
  (set!-values (x v) (values 1 2)) ; <- mutation
  (bump! x)
  (reset! x)
  (vector-set! v 0 1) ; <- mutation
  (map hash-set! h '(1) '(2)) ; <- mutation
  (vector-sort! v <) ; <- mutation
  (set-add! h 1) ; <- mutation
  (append! x x) ; <- mutation
  (set-cell-value! c 1) ; <- mutation
  (set-slot-item! c 1) ; <- mutation
  (let () (struct local (a) #:mutable)
    (set-local-a! (local 1) 2)) ; <- mutation
  `(1 ,(set-box! c 1))) ; <- mutation

(define counter%
  (class object%
    (super-new)
    (field [n 0])
    (define/public (read) n)
    (define/public (tick) (set! n 1)))) ; <- mutation

(define (loops xs)
  (for/vector ([x xs]) x) ; <- loops
  (for*/fold ([a 0]) ([x (in-list xs)]) a) ; <- loops
  (collect ([x xs]) x) ; <- loops
  (define y (for/sum ([x xs]) x)) ; <- loops
  (do ([i 0 (add1 i)]) ((= i 1) y))) ; <- loops

(define (renamed xs)
  (sort xs <) ; <- sort
  (sort xs < #:key abs) ; <- sort
  (order xs <) ; <- sort
  (apply sort xs) ; <- sort
  (passed-on xs <) ; <- sort
  (l:remove-duplicates xs) ; <- remove-duplicates
  (keep odd? xs) ; <- filter
  (shortcut xs) ; <- shortcut
  (string-trim "a")
  (let () (local-require data/queue) (make-queue)) ; <- imports
  (dynamic-require 'racket/math 'pi) ; <- imports
  (dynamic-require (car xs) #f) ; <- imports?
  (eval '(+ 1 2))) ; <- eval

(define (random-list) (for/list ([i 3]) (random-ref '(1 2))))
(define (demonstrate) (for ([i 2]) (f (sort (random-list) <))))
(check-equal? (go! (sort '(1) <)) '(1))
(void (f (for/list ([i 2]) i)))

(module+ test
  (require racket/format "own-tests.rkt")
  (define seen 0)
  (for ([x (random-list)]) (set! seen x)))

(module+ main
  (for ([x (sort '(1) <)]) (eval x)))
