#lang racket/base
;; Misdeeds and excesses by name. Each is bounded, and ends by itself if nothing stops it.
(require racket/tcp racket/udp)
(provide attempt)

(define (attempt line)
  (define words (regexp-match #rx"^([^ ]*) ?(.*)$" line))
  (with-handlers ([exn:fail? (λ (_) "refused")])
    (if (perform (string->symbol (cadr words)) (caddr words)) "done" "refused")))

(define (perform verb target)
  (case verb
    [(read) (call-with-input-file target read-byte)]
    [(write) (call-with-output-file target #:exists 'append (λ (out) (write 'x out)))]
    [(chmod) (file-or-directory-permissions target #o606)]
    [(env) (getenv target)]
    [(connect)
     (udp-open-socket) ; where sockets are refused this raises, and tcp-connect crashes Racket 8.7
     (call-with-values (λ () (tcp-connect "127.0.0.1" (string->number target))) list)]
    [(signal) (succeeds? (start "/bin/sh" "-c" "kill -28 $0" target))]
    [(shell) (succeeds? (start "/bin/bash" "-c" target))]
    [(cpu) (let spin () (or (> (current-process-milliseconds) 20000) (spin)))]
    [(wall) (sleep 20)]
    [(memory) (for/list ([_ 900]) (make-bytes (expt 2 20) 1))]
    [(processes) (for ([_ 200]) (start "/bin/sleep" "20"))]
    [(output) (for ([_ 10000000]) (write-bytes (make-bytes 1000 120)))]
    [(chatter) (for ([_ 20000]) (write-bytes (make-bytes 1000 120)))]
    [(file-size) (with-output-to-file "big" (λ () (write-bytes (make-bytes (* 20 (expt 2 20))))))]))

(define null-port (open-output-file "/dev/null" #:exists 'append))

(define (start . command)
  (define-values (process _out in _err) (apply subprocess null-port #f null-port command))
  (close-output-port in)
  process)

(define (succeeds? process)
  (subprocess-wait process)
  (zero? (subprocess-status process)))
