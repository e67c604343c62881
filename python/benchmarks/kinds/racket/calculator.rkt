#lang racket
(provide evaluate free-variables)

(struct lit (value) #:transparent)
(struct var (letter) #:transparent)
(struct neg (inner) #:transparent)
(struct add (left right) #:transparent)
(struct div (left right) #:transparent)
(struct with (letter bound body) #:transparent)

(define (value-in scope expr)
  (cond
    [(lit? expr) (lit-value expr)]
    [(var? expr) (hash-ref scope (var-letter expr))]
    [(neg? expr) (- (value-in scope (neg-inner expr)))]
    [(add? expr) (+ (value-in scope (add-left expr)) (value-in scope (add-right expr)))]
    [(div? expr) (floor (/ (value-in scope (div-left expr)) (value-in scope (div-right expr))))]
    [else
     (define value (value-in scope (with-bound expr)))
     (value-in (hash-set scope (with-letter expr) value) (with-body expr))]))

(define (evaluate expr)
  (value-in (hash) expr))

(define (free-variables expr)
  (match expr
    [(lit _) (set)]
    [(? var?) (set (var-letter expr))]
    [(neg inner) (free-variables inner)]
    [(or (add left right) (div left right)) (set-union (free-variables left) (free-variables right))]
    [(with letter bound body)
     (set-union (free-variables bound) (set-remove (free-variables body) letter))]))
