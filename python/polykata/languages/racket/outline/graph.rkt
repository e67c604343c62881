#lang racket/base
;; The outline as it grows. A part is a number that stands for a definition, a function or a form.

(provide new-part part-for unknown-function link! mark! use! place! place-of finished-outline)

(define unknown-function 0) ; stands for any function that is passed around
(define count 0)
(define parts (make-hash))
(define places (make-hasheqv))
(define lists (make-hasheq))

(define (new-part)
  (set! count (add1 count))
  count)

(define (part-for . key) (hash-ref! parts key new-part))

(define (mark! key item) (hash-set! (hash-ref! lists key make-hash) item #t))

;; `how` is calls, may_call or needs.
(define (link! how from to) (mark! how (list from to)))

(define (place form)
  (hasheq 'file (path->string (syntax-source form)) 'line (or (syntax-line form) 1)))

(define (place! part form) (hash-ref! places part (λ () (place form))))

(define (place-of part) (hash-ref places part #f))

(define (use! part form kind what #:name [name ""] #:sure? [sure? #t])
  (mark! 'uses (hash-set* (place form) 'part part 'kind kind 'what what 'name name 'sure sure?)))

(define (finished-outline entries)
  (for/fold ([outline (hasheq 'entries entries)]) ([(key items) (in-hash lists)])
    (hash-set outline key (hash-keys items))))
