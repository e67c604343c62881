#lang racket/base
;; Converts between JSON and Racket values, as a kata's types direct.

(provide decode encode (struct-out wrong-type))

(struct wrong-type (value wanted))

(define (kind type) (string->symbol (hash-ref type 'type)))

(define (unknown type) (error "the Racket driver lacks the type" (kind type)))

(define (item-type type)
  (if (eq? (kind type) 'grid)
      (hasheq 'type "list" 'of (hash-ref type 'of))
      (hash-ref type 'of)))

;; racket/set is slow to load, so only a kata that passes or returns a set pays for it.
(define (from-sets name) (dynamic-require 'racket/set name))

(define (enum-value json) (if (string? json) (string->symbol json) json))

;; A function from JSON to a value of the type.
(define (decode type)
  (case (kind type)
    [(bool int string) values]
    [(enum) enum-value]
    [(list grid) (define item (decode (item-type type)))
                 (λ (json) (map item json))]
    [(set) (define item (decode (item-type type)))
           (λ (json) ((from-sets 'list->set) (map item json)))]
    [(tuple) (define parts (map decode (hash-ref type 'of)))
             (λ (json) (map (λ (part item) (part item)) parts json))]
    [(optional) (define present (decode (hash-ref type 'of)))
                (λ (json) (and (not (eq? json 'null)) (present json)))]
    [(map) (define key (decode (hash-ref type 'keys)))
           (define value (decode (hash-ref type 'values)))
           (λ (json) (for/hash ([pair json]) (values (key (car pair)) (value (cadr pair)))))]
    [else (unknown type)]))

;; The JSON for a value. Raises wrong-type at the first part that does not fit.
(define (encode type value)
  (define (expect fits? wanted)
    (if fits? value (raise (wrong-type value wanted))))
  (define (each items)
    (for/list ([item (in-list items)]) (encode (item-type type) item)))
  (case (kind type)
    [(bool) (expect (boolean? value) "#t or #f")]
    [(int) (expect (exact-integer? value) "an exact integer")]
    [(string) (expect (string? value) "a string")]
    [(enum) (define options (map enum-value (hash-ref type 'values)))
            (expect (memv value options) (format "one of ~v" options))
            (if (symbol? value) (symbol->string value) value)]
    [(list grid) (each (expect (list? value) "a list"))]
    [(set) (expect (or (list? value) ((from-sets 'generic-set?) value)) "a set or a list")
           (each (if (list? value) value ((from-sets 'set->list) value)))]
    [(tuple) (define size (length (hash-ref type 'of)))
             (expect (and (list? value) (= (length value) size)) (format "a list of ~a items" size))
             (map encode (hash-ref type 'of) value)]
    [(optional) (if value (encode (hash-ref type 'of) value) 'null)]
    [(map) (for/list ([(key item) (in-hash (expect (hash? value) "a hash"))])
             (list (encode (hash-ref type 'keys) key) (encode (hash-ref type 'values) item)))]
    [else (unknown type)]))
