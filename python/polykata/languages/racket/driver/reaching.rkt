#lang racket/base
;; Evaluates the task's own expressions in the answer's scope.

(require "answer.rkt" "errors.rkt" "scope.rkt")

(provide answer-scope in-answer missing read-text)

(define opened #f)

;; Opened only when it is needed, which a plain function that is provided is not.
(define (answer-scope)
  (unless opened (set! opened (open-scope file folder)))
  opened)

(define (missing name)
  (raise (problem "missing" (format "~a does not define ~a" file-name name) #f)))

;; The value of an expression of the task's. Raises a problem if the answer does not suit it.
(define (in-answer expression)
  (define (unfit error)
    (raise (problem "compile" (format "the task's call does not fit: ~a" (exn-message error)) #f)))
  (with-handlers ([exn:undefined? (λ (error) (missing (exn:undefined-name error)))]
                  [exn:fail:syntax? unfit])
    (evaluate (answer-scope) expression)))

(define (read-text text)
  (call-with-default-reading-parameterization (λ () (read (open-input-string text)))))
