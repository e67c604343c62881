#lang racket/base
;; Runs the answer as `racket FILE` would, once for each input. The libraries stay loaded, and the
;; answer's own modules start afresh.

(require "answer.rkt" "errors.rkt" "scope.rkt")

(provide program-answerer)

(define (program-answerer limits)
  (define home (current-namespace))
  (define parts
    (filter (λ (part) (module-declared? part #t))
            (list `(submod ,file configure-runtime) file `(submod ,file main))))
  (define libraries
    (for*/list ([part parts]
                [module (own-modules part folder)]
                [import (imports-of module)]
                #:unless (own-file? (resolved-module-path-name import)))
      (path-to import)))
  (for ([library libraries]) (dynamic-require library #f))
  (define (start)
    (current-namespace (make-empty-namespace))
    (for ([library libraries]) (namespace-attach-module home library))
    (for ([part parts]) (namespace-attach-module-declaration home part))
    (for ([part parts]) (dynamic-require part #f)))
  (λ (request)
    (hasheq 'value (output-of start (car (hash-ref request 'args)) (hash-ref limits 'bytes)))))

;; All that `start` prints when it reads this input. Raises whatever else ends it.
(define (output-of start input most)
  (define-values (printed out) (make-pipe (add1 most)))
  (define custodian (make-custodian))
  (define plumber (make-plumber))
  (define errors '())
  (define (fail! error) (set! errors (list error)))
  (define (leave status)
    (when (and (byte? status) (positive? status))
      (fail! (problem "exception" (format "the program ended with exit status ~a" status) #f)))
    (plumber-flush-all plumber)
    (custodian-shutdown-all custodian))
  (define program
    (parameterize ([current-custodian custodian]
                   [current-plumber plumber]
                   [current-input-port (open-input-string input 'stdin)]
                   [current-output-port out]
                   [exit-handler leave])
      (thread (λ () (with-handlers ([(λ (_) #t) fail!]) (start) (leave 0))))))
  (let wait ()
    (unless (or (sync/timeout 0.02 program) (> (pipe-content-length printed) most))
      (wait)))
  (custodian-shutdown-all custodian)
  (close-output-port out)
  (define size (pipe-content-length printed))
  (cond [(> size most) (raise (problem "output" "" #f))]
        [(pair? errors) (raise (car errors))]
        [else (bytes->string/utf-8 (read-bytes size printed) #\uFFFD)]))
