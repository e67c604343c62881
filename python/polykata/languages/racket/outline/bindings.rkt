#lang racket/base
;; Who wrote an identifier of an expanded module, and what it is bound to.

(provide current-file current-folder current-provided
         students-file? typed? written? module-file (struct-out binding) binding-of)

(define current-file (make-parameter #f)) ; of the module that is being walked
(define current-folder (make-parameter #f))
(define current-provided (make-parameter '()))

;; Every identifier is asked about, so what is found out about a file or an index is kept.
(define owners (make-hash))
(define module-files (make-hasheq))

;; Gives student, teacher or library.
(define (owner source)
  (define (is-provided? name) (regexp-match? (string-append "/" (regexp-quote name) "$") source))
  (define (find-out)
    (define inside (string-append "^" (regexp-quote (current-folder)) "/"))
    (cond [(not (and (path? source) (regexp-match? inside source))) 'library]
          [(ormap is-provided? (current-provided)) 'teacher]
          [else 'student]))
  (hash-ref! owners source find-out))

(define (students-file? source) (eq? (owner source) 'student))

;; A name that a macro makes up has no place in a file, or that of something of another length.
(define (typed? id)
  (eqv? (syntax-span id) (string-length (symbol->string (syntax-e id)))))

(define (written? id)
  (and (identifier? id) (typed? id) (students-file? (syntax-source id))))

;; The file of a module path index, or a symbol for a primitive module. Submodules count as the file.
(define (module-file index)
  (define known (hash-ref! module-files (current-file) make-hasheq))
  (hash-ref! known index (λ () (resolved-file index))))

(define (resolved-file index)
  (define-values (path base) (module-path-index-split index))
  (define whole (if (and (pair? path) (eq? (car path) 'submod)) (cadr path) path))
  (define importer (if (module-path-index? base) (module-file base) (current-file)))
  (cond [(member whole '(#f "." "..")) importer]
        [else (define from (make-resolved-module-path importer))
              (resolved-module-path-name ((current-module-name-resolver) whole from #f #f))]))

;; `file` and `symbol` say where it is defined. `import` is the file that this module takes it from.
;; `name` is what a library calls it, whatever the student has renamed it to; #f if it is theirs.
(struct binding (file symbol import name library?))

;; A binding, or else #f for a local or unbound identifier.
(define (binding-of id)
  (define found (identifier-binding id))
  (and (pair? found)
       (pair? (cdr found))
       (let ([file (module-file (car found))]
             [import (module-file (caddr found))])
         (binding file
                  (cadr found)
                  import
                  (cond [(students-file? file) #f]
                        [(students-file? import) (cadr found)]
                        [else (cadddr found)])
                  (eq? (owner file) 'library)))))
