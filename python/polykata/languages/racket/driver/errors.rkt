#lang racket/base
;; Turns whatever was raised into an ERROR of the protocol, with the author's own line.

(require "answer.rkt" "installation.rkt" "windows.rkt")

(provide start-tracing! describe (struct-out problem))

;; An error that the driver itself finds. `place` is a srcloc or #f.
(struct problem (kind message place))

;; Gives the expressions that were being evaluated, once tracing is on.
(define traced-places (λ (marks) '()))

;; errortrace finds the exact line, but is slow, and a minimal Racket lacks it.
(define (start-tracing!)
  (with-handlers ([exn:fail? void])
    (define (from-errortrace name) (dynamic-require 'errortrace/errortrace-lib name))
    (define key (dynamic-require 'errortrace/errortrace-key 'errortrace-key))
    (current-compile ((from-errortrace 'make-errortrace-compile-handler)))
    (set! traced-places
          (λ (marks)
            (for/list ([mark (continuation-mark-set->list marks key)])
              (apply srcloc (cdr mark)))))))

(define (own-place error)
  (define marks (exn-continuation-marks error))
  (define places
    (append (if (exn:srclocs? error) ((exn:srclocs-accessor error) error) '())
            (traced-places marks)
            (map cdr (continuation-mark-set->context marks))))
  (findf (λ (place) (and place (own-file? (srcloc-source place)))) places))

;; While the answer is compiled, an error of reading or syntax is about its own text.
(define (describe error #:compiling? [compiling? #f])
  (cond
    [(problem? error)
     (define place (problem-place error))
     (hasheq 'kind (problem-kind error)
             'message (problem-message error)
             'file (if place (path->string (srcloc-source place)) 'null)
             'line (or (and place (srcloc-line place)) 'null))]
    [(screen-user error)
     (define message "the answer runs ~a, whose library needs a screen. Grading has none")
     (describe (problem "fault" (format message (screen-user error)) #f))]
    [(not (exn? error)) (describe (problem "exception" (format "raised ~e" error) #f))]
    [(exn:fail:out-of-memory? error) (hasheq 'kind "memory")]
    [(what-the-machine-lacks error) => (λ (message) (describe (problem "fault" message #f)))]
    [else
     (define in-the-text? (and compiling? (or (exn:fail:read? error) (exn:fail:syntax? error))))
     (describe (problem (if in-the-text? "compile" "exception")
                        (regexp-replace #px"^[^\n]*?:\\d+:\\d+: " (exn-message error) "")
                        (own-place error)))]))
