#lang racket/base
;; Answers polykata's requests from one Racket answer: racket main.rkt FILE FOLDER

(require ffi/unsafe/port "answer.rkt" "compiling.rkt" "constructors.rkt" "dialect.rkt" "errors.rkt"
         "functions.rkt" "programs.rkt" "wire.rkt")

(define requests (unsafe-file-descriptor->port 3 'requests '(read)))
(define replies (unsafe-file-descriptor->port 4 'replies '(write)))
(define output (current-output-port))
(define errors (current-error-port))

(define (receive)
  (define line (read-bytes-line requests))
  (and (bytes? line) (parse-json line)))

(define (send reply)
  (unless (port-closed? output) (flush-output output))
  (write-json reply replies)
  (newline replies)
  (flush-output replies))

;; Each call meets the same chance and ports that are open, whatever earlier calls have done.
(define (reset!)
  (random-seed 0)
  (when (port-closed? (current-input-port)) (current-input-port (open-input-string "")))
  (when (port-closed? (current-output-port)) (current-output-port (unclosable output)))
  (when (port-closed? (current-error-port)) (current-error-port (unclosable errors))))

(define (unclosable port)
  (define (write! bytes start end block? breakable?)
    (unless (port-closed? port) (write-bytes bytes port start end))
    (- end start))
  (make-output-port (object-name port) always-evt write! void))

(define (reply-or-error thunk #:compiling? [compiling? #f])
  (with-handlers ([(λ (_) #t) (λ (error) (hasheq 'error (describe error #:compiling? compiling?)))])
    (reset!)
    (call-with-continuation-prompt thunk)))

;;; Outlining

;; The expansions that are outlined are also the ones that are compiled.
(define (outline-answer request)
  (define modules '())
  (compile-answer!
   (λ (form)
     (define source (resolved-module-path-name (current-module-declare-name)))
     (define expanded (expand-syntax form))
     (set! modules (cons (cons source expanded) modules))
     expanded))
  ((dynamic-require (string->path (hash-ref request 'module)) 'outline) request (reverse modules)))

;;; Loading

(define entries (make-hash))

(define (program? spec) (hash-ref spec 'program))

(define (load-answer hello)
  (define specs (hash-ref hello 'functions))
  (define limits (hash-ref hello 'limits))
  (when (hash-ref hello 'trace) (start-tracing!))
  (define-types! (hash-ref hello 'types))
  (define left-out (compile-answer!))
  (adopt-dialect! file)
  (define body-error (run-body specs))
  (define unusable (make-hasheq))
  (for ([spec specs])
    (define function (hash-ref spec 'function))
    (define (give-up error) (hash-set! unusable (string->symbol function) (describe error)))
    (with-handlers ([problem? give-up])
      (define found
        (cond [(program? spec) (entry function #t (program-answerer limits))]
              [body-error (raise body-error)]
              [else (find-function spec specs limits)]))
      (when found (hash-set! entries function found))))
  (hasheq 'found (for/hasheq ([(function found) entries])
                   (values (string->symbol function)
                           (hasheq 'name (entry-name found) 'exported (entry-exported? found))))
          'unusable unusable
          'findings (map export-finding left-out)))

;; Only functions need the module's body to have run. Where the answer is also a program, the body
;; may fail for want of input, and then this gives the problem that its functions have.
(define (run-body specs)
  (define (only-for-functions error)
    (unless (ormap program? specs) (raise error))
    (problem "compile"
             (format (string-append "its functions cannot be called, since loading the file fails. "
                                    "Put the program inside (module+ main ...). The error is: ~a")
                     (exn-message error))
             #f))
  (and (not (andmap program? specs))
       (with-handlers ([exn:fail? only-for-functions]) (dynamic-require file #f) #f)))

(define (export-finding error)
  (define culprit (car (exn:fail:syntax-exprs error)))
  (define message
    (format (string-append "~a:~a: ~a is named in a provide, but is not defined. The rest was "
                           "graded, though Racket runs none of it until you define or remove that")
            (as-handed-in (syntax-source culprit)) (syntax-line culprit) (syntax->datum culprit)))
  (hasheq 'code "repaired" 'message message))

;;; Serving

;; The answer gets a custodian that does not hold our pipes, and an inspector below ours.
(current-custodian (make-custodian))
(current-inspector (make-inspector))
(current-command-line-arguments (vector))
(define really-exit (exit-handler))
(exit-handler refuse-to-exit)

(send (hasheq 'protocol 1))
(let begin-with ([request (receive)])
  (cond [(hash-ref request 'outline #f)
         (send (reply-or-error (λ () (outline-answer (hash-ref request 'outline)))))
         (begin-with (receive))]
        [else (send (reply-or-error (λ () (load-answer request)) #:compiling? #t))]))
(for ([request (in-producer receive #f)])
  (define answer (entry-answer (hash-ref entries (hash-ref request 'function))))
  (send (hash-set (reply-or-error (λ () (answer request))) 'id (hash-ref request 'id))))
(really-exit 0)
