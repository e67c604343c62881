#lang racket/base
;; Compiles an answer without running it, and gets round what is no part of its logic: a provide
;; of something unwritten, a helper that has moved, and libraries that open windows.

(require "answer.rkt" "windows.rkt")

(provide compile-answer!)

(define left-out '())

;; Gives a syntax error for each part of a provide that had to be left out. A second call compiles
;; nothing. `prepare` is given each of the answer's modules, and gives what to compile for it.
(define (compile-answer! [prepare values])
  (define evaluate (current-eval))
  (define (declare form)
    (define (retry error)
      (define smaller (without-failing-export form error))
      (unless smaller (raise error))
      (set! left-out (cons error left-out))
      (declare smaller))
    (with-handlers ([exn:fail:syntax? retry]) (evaluate (prepare form))))
  (current-module-name-resolver resolver)
  (parameterize ([current-eval (λ (form) (if (own-module? form) (declare form) (evaluate form)))])
    (module-declared? file #t))
  (reverse left-out))

(define (own-module? form)
  (define name (current-module-declare-name))
  (and (syntax? form) name (own-file? (resolved-module-path-name name))))

;;; Exports

(define (starts-with? form names)
  (define parts (syntax->list form))
  (and (pair? parts) (memq (syntax-e (car parts)) names)))

;; The module without the export at which the error lies, or #f if it lies elsewhere.
(define (without-failing-export module error)
  (define culprits (exn:fail:syntax-exprs error))
  (define (holds-culprit? form)
    (or (and (pair? culprits)
             (syntax-position form)
             (equal? (place form) (place (car culprits))))
        (ormap holds-culprit? (or (syntax->list form) '()))))
  (define (pruned form)
    (define parts (or (syntax->list form) '()))
    (define part (findf holds-culprit? parts))
    (define (rebuilt parts) (datum->syntax form parts form form))
    (cond [(not part) #f]
          [(pruned part) => (λ (new) (rebuilt (map (λ (old) (if (eq? old part) new old)) parts)))]
          [(and (starts-with? form export-lists) (not (eq? part (car parts))))
           (rebuilt (remq part parts))]
          [else #f]))
  (pruned module))

(define export-lists '(provide #%provide provide/contract contract-out rename-out))

(define (place form) (list (syntax-source form) (syntax-position form) (syntax-span form)))

;;; Imports

;; A resolver that finds helpers that have moved, and gives stand-ins for libraries with windows.
(define (lenient resolve)
  (case-lambda
    [(name namespace) (resolve name namespace)]
    [(path importer form load?)
     (define source
       (or (and form (syntax-source form)) (and importer (resolved-module-path-name importer))))
     (define helper (and (path? source) (own-file? source) (moved-helper path source)))
     (define module (resolve (or helper path) importer form load?))
     (if (own-file? (resolved-module-path-name module))
         module
         (without-windows module))]))

(define resolver (lenient (current-module-name-resolver)))

;; Course systems flatten folders, and other computers ignore case. So where a required file is
;; not there, the only one of that name among the answer's files is taken.
(define (moved-helper path importer)
  (define written (if (and (pair? path) (eq? (car path) 'file)) (cadr path) path))
  (define (base-name path) (string-downcase (car (regexp-match #rx"[^/\\]*$" path))))
  (define (namesakes)
    (for/list ([each (in-directory folder)]
               #:when (equal? (base-name (path->string each)) (base-name written))
               #:unless (equal? each importer))
      each))
  (define beside (simplify-path (build-path importer 'up) #f))
  (and (string? written)
       (not (file-exists? (path->complete-path written beside)))
       (= (length (namesakes)) 1)
       (car (namesakes))))
